package compat

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// Module is a compiled Go module.
type Module struct {
	path string
	// public holds the packages that other modules can import.
	public   []*types.Package
	importer types.Importer
}

// listed is what `go list` says of a package.
type listed struct {
	ImportPath, Name, Export string
	GoFiles                  []string
	Module                   struct{ Path string }
}

func goList(dir string, args ...string) ([]listed, error) {
	command := exec.Command("go", append([]string{"list"}, args...)...)
	var stderr bytes.Buffer
	command.Dir = dir
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w\n%s", err, &stderr)
	}
	var packages []listed
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var p listed
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		packages = append(packages, p)
	}
	return packages, nil
}

func isInternal(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") }

// Load compiles the public packages of the module in a folder.
func Load(dir string) (*Module, error) {
	all, err := goList(dir, "-json=ImportPath,Name,GoFiles,Module", "./...")
	if err != nil {
		return nil, err
	}
	m := &Module{}
	var paths []string
	for _, p := range all {
		if p.Name != "main" && len(p.GoFiles) > 0 && !isInternal(p.ImportPath) {
			m.path = p.Module.Path
			paths = append(paths, p.ImportPath)
		}
	}

	compiled, err := goList(dir, append([]string{"-json=ImportPath,Export", "-export", "-deps"}, paths...)...)
	if err != nil {
		return nil, err
	}
	m.importer = importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		i := slices.IndexFunc(compiled, func(p listed) bool { return p.ImportPath == path })
		if i < 0 {
			return nil, fmt.Errorf("no public package uses %s any more", path)
		}
		return os.Open(compiled[i].Export)
	})
	for _, path := range paths {
		p, err := m.importer.Import(path)
		if err != nil {
			return nil, err
		}
		m.public = append(m.public, p)
	}
	return m, nil
}
