// Package apitest runs the service on real stores, for tests that go through the HTTP API.
package apitest

import (
	"testing"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/graphrepo/neo4j"
	"github.com/stemma-memory/stemma/internal/testenv"
	"github.com/stemma-memory/stemma/vectorrepo"
	"github.com/stemma-memory/stemma/vectorrepo/qdrant"
)

// Stores says where a service's data is. It outlives the services that open it.
type Stores struct {
	Neo4j  testenv.Neo4jServer
	Qdrant testenv.QdrantServer
}

// Servers returns an empty Neo4j and Qdrant, or skips the test.
func Servers(t testing.TB) Stores { return Stores{Neo4j: testenv.Neo4j(t), Qdrant: testenv.Qdrant(t)} }

// OnEachBackend runs a test on empty stores of each kind.
func OnEachBackend(t *testing.T, test func(*testing.T, Stores)) {
	t.Run("servers", func(t *testing.T) { test(t, Servers(t)) })
}

// Open opens the stores. The caller closes them.
func (s Stores) Open(t testing.TB) (graphrepo.Store, vectorrepo.Index) {
	t.Helper()
	graph, err := neo4j.Open(neo4j.Config{URI: s.Neo4j.URI, User: s.Neo4j.User, Password: s.Neo4j.Password, Database: "neo4j"})
	if err != nil {
		t.Fatal(err)
	}
	index, err := qdrant.Open(qdrant.Config{Addr: s.Qdrant.Addr, APIKey: s.Qdrant.APIKey, Collection: s.Qdrant.Collection})
	if err != nil {
		t.Fatal(err)
	}
	return graph, index
}

// Env returns the settings that make a service process use the stores.
func (s Stores) Env() []string {
	return []string{
		"STEMMA_NEO4J_URI=" + s.Neo4j.URI, "STEMMA_NEO4J_USER=" + s.Neo4j.User, "STEMMA_NEO4J_PASSWORD=" + s.Neo4j.Password,
		"STEMMA_QDRANT_ADDR=" + s.Qdrant.Addr, "STEMMA_QDRANT_API_KEY=" + s.Qdrant.APIKey, "STEMMA_QDRANT_COLLECTION=" + s.Qdrant.Collection,
	}
}
