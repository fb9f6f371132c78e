// Package snapshot copies a test's stores and puts the copies back, as an
// operator's backup would. It knows nothing of what the stores hold.
package snapshot

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

// Copy is that of one store. It survives encoding/gob.
type Copy struct {
	// Files are those of an embedded store, by name.
	Files map[string][]byte
	// Nodes and Edges are those of Neo4j.
	Nodes []Node
	Edges []Edge
	// Points are those of Qdrant, each an encoded PointStruct.
	Points [][]byte
}

const (
	recordFile = "graph.db"
	indexFile  = "index.db"
)

// Record copies the graph store.
func Record(t testing.TB, s apitest.Stores) Copy {
	if s.Neo4j.URI != "" {
		return copyNeo4j(t, s.Neo4j)
	}
	return copyFiles(t, s.DataDir, recordFile)
}

// Index copies the vector store.
func Index(t testing.TB, s apitest.Stores) Copy {
	if s.Qdrant.Addr != "" {
		return copyQdrant(t, s.Qdrant)
	}
	return copyFiles(t, s.DataDir, indexFile)
}

// RestoreRecord replaces the graph store. A server may be in use meanwhile, and a file may not.
func RestoreRecord(t testing.TB, s apitest.Stores, c Copy) {
	if s.Neo4j.URI != "" {
		restoreNeo4j(t, s.Neo4j, c)
	} else {
		restoreFiles(t, s.DataDir, recordFile, c)
	}
}

// RestoreIndex is RestoreRecord for the vector store.
func RestoreIndex(t testing.TB, s apitest.Stores, c Copy) {
	if s.Qdrant.Addr != "" {
		restoreQdrant(t, s.Qdrant, c)
	} else {
		restoreFiles(t, s.DataDir, indexFile, c)
	}
}

func copyFiles(t testing.TB, dir, database string) Copy {
	files := map[string][]byte{}
	for _, name := range []string{database, database + "-wal"} {
		content, err := os.ReadFile(filepath.Join(dir, name))
		if !errors.Is(err, fs.ErrNotExist) {
			must(t, err)
			files[name] = content
		}
	}
	return Copy{Files: files}
}

func restoreFiles(t testing.TB, dir, database string, c Copy) {
	for _, name := range []string{database + "-wal", database + "-shm"} {
		must(t, os.RemoveAll(filepath.Join(dir, name)))
	}
	for name, content := range c.Files {
		must(t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
