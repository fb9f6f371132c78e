package neo4j

import (
	"slices"
	"strings"
	"testing"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/stemma-memory/stemma/cypher"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
)

func open(t *testing.T) *Store {
	t.Helper()
	server := testenv.Neo4j(t)
	store, err := Open(Config{URI: server.URI, User: server.User, Password: server.Password, Database: "neo4j"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { store.Close() })
	return store
}

func operators(plan bolt.Plan) []string {
	names := []string{strings.TrimSuffix(plan.Operator(), "@neo4j")}
	for _, child := range plan.Children() {
		names = append(names, operators(child)...)
	}
	return names
}

// No statement may enumerate paths or scan what other namespaces hold.
func TestPlans(t *testing.T) {
	store := open(t)
	if _, err := store.Prepare(t.Context()); err != nil {
		t.Fatal(err)
	}
	backlogScans := []string{"backlog/count", "backlog/purges", "forget/sweeping"}
	for _, statement := range cypher.Folder("*") {
		if folder, _, _ := strings.Cut(statement.Name, "/"); folder == "schema" || folder == "browser" {
			continue
		}
		result, err := bolt.ExecuteQuery(t.Context(), store.driver, "EXPLAIN "+statement.Text, nil, bolt.EagerResultTransformer)
		if err != nil {
			t.Errorf("%s: %v", statement.Name, err)
			continue
		}
		for _, operator := range operators(result.Summary.Plan()) {
			enumerates := strings.HasPrefix(operator, "Repeat") ||
				strings.HasPrefix(operator, "VarLengthExpand") && !strings.HasPrefix(operator, "VarLengthExpand(Pruning,BFS")
			scans := strings.HasSuffix(operator, "Scan") && !slices.Contains(backlogScans, statement.Name)
			if enumerates || scans {
				t.Errorf("%s is planned with %s", statement.Name, operator)
			}
		}
	}
}
