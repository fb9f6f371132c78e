// Package apitest runs the service on real stores, for tests that go through the HTTP API.
package apitest

import (
	"sync"
	"testing"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/graphrepo/neo4j"
	"github.com/stemma-memory/stemma/graphrepo/sqlite"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
	"github.com/stemma-memory/stemma/vectorrepo"
	"github.com/stemma-memory/stemma/vectorrepo/embedded"
	"github.com/stemma-memory/stemma/vectorrepo/qdrant"
)

// Stores says where a service's data is. It outlives the services that open
// it. A server that is not named is replaced by the embedded store in DataDir.
type Stores struct {
	Neo4j   testenv.Neo4jServer
	Qdrant  testenv.QdrantServer
	DataDir string
}

// Servers returns an empty Neo4j and Qdrant, or skips the test.
func Servers(t testing.TB) Stores { return Stores{Neo4j: testenv.Neo4j(t), Qdrant: testenv.Qdrant(t)} }

// Embedded returns an empty data folder.
func Embedded(t testing.TB) Stores { return Stores{DataDir: t.TempDir()} }

// Preferred returns the servers where the environment provides them, and else the
// embedded stores. It is for tests of the programs that only speak to the API.
func Preferred(t testing.TB) Stores {
	if testenv.HasServers() {
		return Servers(t)
	}
	return Embedded(t)
}

// OnEachBackend runs a test on Neo4j with Qdrant, and at the same time on the embedded stores.
// So whatever the test changes, even an atomic counter, must be declared inside it.
func OnEachBackend(t *testing.T, test func(*testing.T, Stores)) {
	atOnce(t, test, map[string]func(testing.TB) Stores{"servers": Servers, "embedded": Embedded})
}

// atOnce returns when all subtests have, which it would not with t.Parallel.
func atOnce(t *testing.T, test func(*testing.T, Stores), backends map[string]func(testing.TB) Stores) {
	var running sync.WaitGroup
	for name, stores := range backends {
		running.Go(func() { t.Run(name, func(t *testing.T) { test(t, stores(t)) }) })
	}
	running.Wait()
}

// OnEachPairing also runs it on each server with the other embedded store.
func OnEachPairing(t *testing.T, test func(*testing.T, Stores)) {
	OnEachBackend(t, test)
	atOnce(t, test, map[string]func(testing.TB) Stores{
		"neo4j+embedded": func(t testing.TB) Stores { return Stores{Neo4j: testenv.Neo4j(t), DataDir: t.TempDir()} },
		"sqlite+qdrant":  func(t testing.TB) Stores { return Stores{Qdrant: testenv.Qdrant(t), DataDir: t.TempDir()} },
	})
}

// Open opens the stores. The caller closes them.
func (s Stores) Open(t testing.TB) (graph graphrepo.Store, index vectorrepo.Index) {
	t.Helper()
	var graphErr, indexErr error
	if s.Neo4j.URI == "" {
		graph, graphErr = sqlite.Open(s.DataDir)
	} else {
		graph, graphErr = neo4j.Open(neo4j.Config{URI: s.Neo4j.URI, User: s.Neo4j.User, Password: s.Neo4j.Password, Database: "neo4j"})
	}
	if s.Qdrant.Addr == "" {
		index, indexErr = embedded.Open(s.DataDir)
	} else {
		index, indexErr = qdrant.Open(qdrant.Config{Addr: s.Qdrant.Addr, APIKey: s.Qdrant.APIKey, Collection: s.Qdrant.Collection})
	}
	if graphErr != nil || indexErr != nil {
		t.Fatalf("the graph store: %v; the vector store: %v", graphErr, indexErr)
	}
	return graph, index
}

// Env returns the settings that make a service process use the stores.
func (s Stores) Env() []string {
	return []string{
		"STEMMA_DATA_DIR=" + s.DataDir,
		"STEMMA_NEO4J_URI=" + s.Neo4j.URI, "STEMMA_NEO4J_USER=" + s.Neo4j.User, "STEMMA_NEO4J_PASSWORD=" + s.Neo4j.Password,
		"STEMMA_QDRANT_ADDR=" + s.Qdrant.Addr, "STEMMA_QDRANT_API_KEY=" + s.Qdrant.APIKey, "STEMMA_QDRANT_COLLECTION=" + s.Qdrant.Collection,
	}
}
