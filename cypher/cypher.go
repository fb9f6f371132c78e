// Package cypher holds every statement that Stemma sends to Neo4j, one to a
// file. Users' text reaches them as parameters only. It touches no store.
//
// Lookups carry index hints: a plan that was cached while the database was
// nearly empty must still suit it when it is full.
package cypher

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed */*.cypher
var files embed.FS

// Statement is the text of a file, with the name that errors call it by.
type Statement struct {
	Name, Text string
}

// Get returns the statement in a file, such as "memory/create". It panics if
// there is none, since names are constants. A statement that has shapes goes
// both ways for 15 hops.
func Get(name string) Statement {
	return Shaped(name, defaultShape)
}

// Folder returns the statements in a folder, or with "*" in all, in the order of their names.
func Folder(folder string) []Statement {
	names, _ := fs.Glob(files, folder+"/*.cypher") // Glob fails only on a malformed pattern.
	statements := make([]Statement, len(names))
	for i, name := range names {
		statements[i] = Get(strings.TrimSuffix(name, ".cypher"))
	}
	return statements
}
