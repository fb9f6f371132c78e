package repotest

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

const module = "github.com/stemma-memory/stemma/"

var repository = os.DirFS("../../..")

// source is a Go file, for whichever system it is built.
type source struct {
	*ast.File
	path string
}

func (s source) pkg() string  { return path.Dir(s.path) }
func (s source) isTest() bool { return strings.HasSuffix(s.path, "_test.go") }

func readSources(t *testing.T, tree fs.FS) []source {
	t.Helper()
	var sources []source
	for _, name := range filesOf(t, tree) {
		if path.Ext(name) != ".go" || strings.Contains(name, "/testdata/") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, read(t, tree, name), parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		sources = append(sources, source{file, name})
	}
	return sources
}

// filesOf lists a tree, without what git and the Makefile put there.
func filesOf(t *testing.T, tree fs.FS) []string {
	t.Helper()
	var names []string
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case !entry.IsDir():
			names = append(names, name)
		case name == ".git" || name == "bin" || name == "dist":
			return fs.SkipDir
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func read(t *testing.T, tree fs.FS, name string) string {
	t.Helper()
	content, err := fs.ReadFile(tree, name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// match returns the longest pattern that covers a package, or "".
func match(patterns []string, pkg string) string {
	var best string
	for _, pattern := range patterns {
		folder, all := strings.CutSuffix(pattern, "/...")
		covers := pkg == folder || all && strings.HasPrefix(pkg, folder+"/")
		if covers && len(pattern) > len(best) {
			best = pattern
		}
	}
	return best
}

// layerOf returns -1 for a package that no pattern covers.
func layerOf(pkg string) (layer int, pattern string) {
	pattern = match(slices.Concat(layers...), pkg)
	layer = slices.IndexFunc(layers, func(patterns []string) bool { return slices.Contains(patterns, pattern) })
	return layer, pattern
}

// importPath returns a folder for one of our packages, and else the whole path.
func importPath(spec *ast.ImportSpec) (imported string, ours bool) {
	return strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module)
}

func checkImports(s source) (faults []string) {
	layer, pattern := layerOf(s.pkg())
	if layer < 0 {
		return []string{s.pkg() + " is in no layer"}
	}
	for _, spec := range s.Imports {
		imported, ours := importPath(spec)
		importedLayer, importedPattern := layerOf(imported)
		if ours && importedLayer >= 0 && importedLayer <= layer && importedPattern != pattern {
			faults = append(faults, fmt.Sprintf("%s imports %s, which is not in a lower layer", s.path, imported))
		}
		allowed := importers[match(slices.Collect(maps.Keys(importers)), imported)]
		if allowed != nil && match(allowed, s.pkg()) == "" {
			faults = append(faults, fmt.Sprintf("%s imports %s, which is only for %v", s.path, imported, allowed))
		}
	}
	return faults
}

// mentions reports whether a part of the file names a type of one of our packages.
func (s source) mentions(part ast.Node, pkg, name string) bool {
	var qualifier string
	for _, spec := range s.Imports {
		if imported, _ := importPath(spec); imported == pkg {
			qualifier = path.Base(pkg)
			if spec.Name != nil {
				qualifier = spec.Name.Name
			}
		}
	}
	for node := range ast.Preorder(part) {
		selector, ok := node.(*ast.SelectorExpr)
		if ok && selector.Sel.Name == name && fmt.Sprint(selector.X) == qualifier {
			return true
		}
	}
	return false
}

// handsOut reports whether an exported function returns the type, or an exported
// field has it. The fields of a Config are how it is handed in.
func (s source) handsOut(pkg, name string) bool {
	found := false
	ast.Inspect(s.File, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.FuncDecl:
			found = found || n.Name.IsExported() && n.Type.Results != nil && s.mentions(n.Type.Results, pkg, name)
			return false
		case *ast.TypeSpec:
			return n.Name.Name != "Config"
		case *ast.Field:
			exported := n.Names == nil || slices.ContainsFunc(n.Names, (*ast.Ident).IsExported)
			found = found || exported && s.mentions(n.Type, pkg, name)
			return false
		}
		return true
	})
	return found
}

func checkHolders(s source) (faults []string) {
	for _, h := range holders {
		mayName := append([]string{h.holder, h.pkg + "/..."}, wiring...)
		switch {
		case s.pkg() == h.holder && s.handsOut(h.pkg, h.name):
			faults = append(faults, fmt.Sprintf("%s hands out a %s.%s", s.path, h.pkg, h.name))
		case match(mayName, s.pkg()) == "" && s.mentions(s.File, h.pkg, h.name):
			faults = append(faults, fmt.Sprintf("%s holds a %s.%s, which only %s may", s.path, h.pkg, h.name, h.holder))
		}
	}
	return faults
}

func checkLayout(sources []source) (faults []string) {
	commented := map[string]bool{}
	for _, s := range sources {
		comment := s.Doc.Text()
		isPackageComment := strings.HasPrefix(comment, "Package "+s.Name.Name+" ") || strings.HasPrefix(comment, "Command ")
		commented[s.pkg()] = commented[s.pkg()] || isPackageComment
		if !s.isTest() && match(tooling, s.pkg()) == "" {
			faults = slices.Concat(faults, checkImports(s), checkHolders(s))
		}
	}
	for _, pkg := range slices.Sorted(maps.Keys(commented)) {
		if !commented[pkg] {
			faults = append(faults, pkg+" has no package comment")
		}
	}
	return faults
}

func TestLayout(t *testing.T) {
	sources := readSources(t, repository)
	for _, fault := range checkLayout(sources) {
		t.Errorf("%s; see layout_test.go", fault)
	}
	for _, pattern := range slices.Concat(layers...) {
		if !slices.ContainsFunc(sources, func(s source) bool { return match([]string{pattern}, s.pkg()) != "" }) {
			t.Errorf("the layers name %s, which does not exist", pattern)
		}
	}
}

func TestLayoutFaultsAreFound(t *testing.T) {
	// An @ stands for the module's path.
	for _, c := range []struct{ pkg, code, want string }{
		{"service/internal/search", `import "@service/internal/index"`, ""},
		{"service/internal/record", `import "@service/internal/index"`, "not in a lower layer"},
		{"service/internal/search", `import "@service/internal/write"`, "not in a lower layer"},
		{"internal/newcomer", `import "@graphrepo"`, "not in a lower layer"},
		{"cmd/api", `import "@internal/dev/apitest"`, "not in a lower layer"},
		{"mcpapi", `import "@service"`, "not in a lower layer"},
		{"newcomer", ``, "in no layer"},
		{"service/internal/newcomer", ``, "in no layer"},
		{"httpapi", `import "github.com/neo4j/neo4j-go-driver/v5/neo4j"`, "only for [graphrepo/neo4j]"},
		{"cmd/stemma", `import _ "modernc.org/sqlite"`, "only for [internal/sqlitedb]"},
		{"service/internal/record", `import "@graphrepo/sqlite"`, "only for"},
		{"service/internal/search", `import "@embedder"`, "only for"},
		{"service/internal/search", `import "@graphrepo"; var r graphrepo.Reader`, ""},
		{"service/internal/search", `import g "@graphrepo"; var s g.Store`, "holds a graphrepo.Store"},
		{"service/internal/record", `import "@vectorrepo"; var i vectorrepo.Index`, "holds a vectorrepo.Index"},
		{"service/internal/record", `import "@graphrepo"; func Raw() graphrepo.Store`, "hands out"},
		{"service/internal/index", `import "@vectorrepo"; type Reader struct{ vectorrepo.Index }`, "hands out"},
	} {
		code := "// Package p is an example.\npackage p\n" + strings.ReplaceAll(c.code, "@", module)
		faults := checkLayout(readSources(t, fstest.MapFS{c.pkg + "/p.go": {Data: []byte(code)}}))
		expect(t, c.pkg+": "+c.code, faults, c.want)
	}
	bare := fstest.MapFS{"memory/p.go": {Data: []byte("package p")}}
	expect(t, "no comment", checkLayout(readSources(t, bare)), "no package comment")
}

// expect wants one fault that holds a text, or none if the text is empty.
func expect(t *testing.T, name string, faults []string, want string) {
	t.Helper()
	switch {
	case want == "" && len(faults) > 0:
		t.Errorf("%s: got %q, want no fault", name, faults)
	case want != "" && (len(faults) != 1 || !strings.Contains(faults[0], want)):
		t.Errorf("%s: got %q, want one fault with %q", name, faults, want)
	}
}
