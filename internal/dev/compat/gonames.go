package compat

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"strconv"

	"golang.org/x/exp/apidiff"
)

// Breaks returns the changes since a released Surface that could stop a program
// from compiling, or that change a constant under it.
func (m *Module) Breaks(released string) ([]string, error) {
	before, err := m.typeCheck(released)
	if err != nil {
		return nil, fmt.Errorf("the release's names: %w", err)
	}
	after, err := m.typeCheck(m.Surface())
	if err != nil {
		return nil, fmt.Errorf("this tree's names: %w", err)
	}
	var breaks []string
	for _, change := range apidiff.Changes(before, after).Changes {
		if !change.Compatible && !isAllowed(change.Message) {
			breaks = append(breaks, change.Message)
		}
	}
	return breaks, nil
}

func (m *Module) typeCheck(surface string) (*types.Package, error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "surface", surface, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	config := types.Config{Importer: m.importer, IgnoreFuncBodies: true}
	return config.Check("surface", files, []*ast.File{file}, nil)
}

var (
	storeMethodAdded = regexp.MustCompile(`^(Graphrepo|Vectorrepo)_[A-Z]\w*\.\w+: added$`)
	formatChanged    = regexp.MustCompile(`^\w+Format(?:Version)?: value changed from (\d+) to (\d+)$`)
)

// isAllowed passes the two changes that a release may make. The stores'
// interfaces gain methods, and the number of a stored format rises.
func isAllowed(message string) bool {
	if found := formatChanged.FindStringSubmatch(message); found != nil {
		from, _ := strconv.Atoi(found[1]) // Both are digits.
		to, _ := strconv.Atoi(found[2])
		return to > from
	}
	return storeMethodAdded.MatchString(message)
}
