package snapshot

import (
	"encoding/gob"
	"testing"
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/stemma-memory/stemma/internal/dev/testenv"
)

// Node is one of Neo4j's.
type Node struct {
	Labels     []string
	Properties map[string]any
}

// Edge joins the nodes at two positions.
type Edge struct {
	From, To   int
	Type       string
	Properties map[string]any
}

// These are the types of properties that gob does not know by itself.
func init() {
	gob.Register(time.Time{})
	gob.Register([]any{})
}

// inTransaction calls do with a function that runs a statement.
func inTransaction(t testing.TB, server testenv.Neo4jServer, do func(run func(string, map[string]any) []*neo4j.Record)) {
	ctx := t.Context()
	driver, err := server.Driver()
	must(t, err)
	defer driver.Close(ctx)
	session := driver.NewSession(ctx, neo4j.SessionConfig{DatabaseName: "neo4j"})
	defer session.Close(ctx)
	tx, err := session.BeginTransaction(ctx)
	must(t, err)
	do(func(statement string, parameters map[string]any) []*neo4j.Record {
		result, err := tx.Run(ctx, statement, parameters)
		must(t, err)
		records, err := result.Collect(ctx)
		must(t, err)
		return records
	})
	must(t, tx.Commit(ctx))
}

func copyNeo4j(t testing.TB, server testenv.Neo4jServer) (c Copy) {
	inTransaction(t, server, func(run func(string, map[string]any) []*neo4j.Record) {
		positions := map[string]int{}
		for i, record := range run(`MATCH (n:!StemmaTestDatabase) RETURN n`, nil) {
			node := record.Values[0].(neo4j.Node)
			positions[node.ElementId] = i
			c.Nodes = append(c.Nodes, Node{node.Labels, inUTC(node.Props).(map[string]any)})
		}
		for _, record := range run(`MATCH ()-[r]->() RETURN r`, nil) {
			edge := record.Values[0].(neo4j.Relationship)
			c.Edges = append(c.Edges, Edge{positions[edge.StartElementId], positions[edge.EndElementId], edge.Type, inUTC(edge.Props).(map[string]any)})
		}
	})
	return c
}

// inUTC gives times the one zone that survives gob by name.
func inUTC(value any) any {
	switch v := value.(type) {
	case time.Time:
		return v.UTC()
	case []any:
		for i := range v {
			v[i] = inUTC(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = inUTC(v[key])
		}
	}
	return value
}

func restoreNeo4j(t testing.TB, server testenv.Neo4jServer, c Copy) {
	var nodes, edges [][]any
	for _, n := range c.Nodes {
		nodes = append(nodes, []any{n.Labels, n.Properties})
	}
	for _, e := range c.Edges {
		edges = append(edges, []any{e.From, e.To, e.Type, e.Properties})
	}
	inTransaction(t, server, func(run func(string, map[string]any) []*neo4j.Record) {
		// A running service's writes lock one of these first, so they wait instead of deadlocking.
		run(`MATCH (n:Store|Namespace) SET n.restoring = true`, nil)
		run(`MATCH (n:!StemmaTestDatabase) DETACH DELETE n`, nil)
		run(`UNWIND $nodes AS node
			CREATE (n:$(node[0])) SET n = coalesce(node[1], {})
			WITH collect(n) AS made
			UNWIND $edges AS edge
			WITH made[edge[0]] AS from, made[edge[1]] AS to, edge
			CREATE (from)-[r:$(edge[2])]->(to) SET r = coalesce(edge[3], {})`, map[string]any{"nodes": nodes, "edges": edges})
	})
}
