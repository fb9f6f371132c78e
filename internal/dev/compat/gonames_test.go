package compat

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// releasedFiles are a small module, which each case edits.
var releasedFiles = map[string]string{
	"go.mod": "module example.com/m\n\ngo 1.26\n",
	"api/api.go": `package api
		const Limit, Share = 10, 0.5
		type Origin struct{ Source string }
		type Memory struct{ Origin; ID string; Version int; hidden int }
		type Page[T any] struct{ Items []T }
		type Caller interface{ Call() }
		func List() Page[Memory] { return Page[Memory]{} }`,
	"graphrepo/graphrepo.go": `package graphrepo
		const Format = 2
		type Store interface{ Read() error; Close() }`,
	"service/service.go": `package service
		type Service struct{ Recall *Recall }
		type Recall struct{}
		func (*Recall) Search(query string) int { return 0 }`,
	"service/internal/search/search.go": `package search
		type Searcher struct{}
		func (*Searcher) Search(query string) int { return 0 }`,
}

// loadEdited takes pairs of an old and a new text.
func loadEdited(t *testing.T, edits ...string) *Module {
	t.Helper()
	dir := t.TempDir()
	for name, code := range releasedFiles {
		path := filepath.Join(dir, name)
		succeed(t, os.MkdirAll(filepath.Dir(path), 0o755))
		succeed(t, os.WriteFile(path, []byte(strings.NewReplacer(edits...).Replace(code)), 0o644))
	}
	module, err := Load(dir)
	succeed(t, err)
	return module
}

// expect wants a break that holds each of the texts, and no other.
func expect(t *testing.T, breaks []string, want ...string) {
	t.Helper()
	all := strings.Join(breaks, "\n")
	for _, text := range want {
		if !strings.Contains(all, text) {
			t.Errorf("no break holds %q among:\n%s", text, all)
		}
	}
	if len(breaks) != len(want) {
		t.Errorf("got %d breaks, want %d:\n%s", len(breaks), len(want), all)
	}
}

func TestGoBreaks(t *testing.T) {
	released := loadEdited(t).Surface()
	toAlias := []string{
		"package service", `package service; import "example.com/m/service/internal/search"`,
		"type Recall struct{}", "type Recall = search.Searcher",
		"func (*Recall) Search", "func search2",
	}
	for name, c := range map[string]struct{ edits, want []string }{
		"allowed changes": {
			edits: append([]string{"ID string", "ID, Added string", "hidden int", "other bool", "Close()", "Close(); Added()", "Format = 2", "Format = 3"}, toAlias...),
		},
		"a method lost behind an alias": {
			edits: append([]string{"(*Searcher) Search", "(*Searcher) Find"}, toAlias...),
			want:  []string{"Search: removed"},
		},
		"structs": {
			edits: []string{"Version int;", "", "hidden int", "hidden []int", "Items []T", "Other []T"},
			want:  []string{"Api_Memory.Version: removed", "Api_Memory: old is comparable", "Items: removed"},
		},
		"functions and interfaces": {
			edits: []string{"func List", "func Other", "query string", "query []byte", "Call()", "Call(); Added()", "; Close()", ""},
			want:  []string{"Api_List: removed", "Search: changed", "Api_Caller.Added: added", "Graphrepo_Store.Close: removed"},
		},
		"constants": {
			edits: []string{"10, 0.5", "11, 0.25", "Format = 2", "Format = 1"},
			want:  []string{"Api_Limit: value changed", "Api_Share: value changed", "Graphrepo_Format: value changed"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			breaks, err := loadEdited(t, c.edits...).Breaks(released)
			succeed(t, err)
			expect(t, breaks, c.want...)
		})
	}
}
