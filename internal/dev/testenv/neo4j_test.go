package testenv

import (
	"errors"
	"testing"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
)

func TestOnlyAMarkedDatabaseIsEmptied(t *testing.T) {
	ctx := t.Context()
	driver, err := Neo4j(t).Driver()
	if err != nil {
		t.Fatal(err)
	}
	defer driver.Close(ctx)
	session := driver.NewSession(ctx, neo4j.SessionConfig{DatabaseName: "neo4j"})
	defer session.Close(ctx)
	count := func(query string) int64 {
		t.Helper()
		n, err := single[int64](ctx, session, query)
		if err != nil {
			t.Fatal(err)
		}
		return n
	}
	const all = "MATCH (n) RETURN count(n)"

	count("MATCH (m:StemmaTestDatabase) DELETE m CREATE (:Precious)-[:KNOWS]->() RETURN 0")
	if err := empty(ctx, session); !errors.Is(err, errForeignData) || count(all) != 2 {
		t.Errorf("without the marker: got %v and %d nodes, want a refusal and 2", err, count(all))
	}
	count("MERGE (:StemmaTestDatabase) RETURN 0")
	if err := empty(ctx, session); err != nil || count(all) != 1 {
		t.Errorf("with the marker: got %v and %d nodes, want only the marker", err, count(all))
	}
}
