package neo4j

import (
	"regexp"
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

var operatorRow = regexp.MustCompile(`(?m)^\|[ |]*\+(\w\S*)`)

// operators reads the plan's table, because the driver's Children repeats the last child in place of the others.
func operators(t *testing.T, plan bolt.Plan) (names []string) {
	t.Helper()
	table, _ := plan.Arguments()["string-representation"].(string)
	for _, row := range operatorRow.FindAllStringSubmatch(table, -1) {
		names = append(names, row[1])
	}
	if !slices.Contains(names, "ProduceResults") {
		t.Fatalf("found only %v in the plan:\n%s", names, table)
	}
	return names
}

// everyStatement returns each statement in each distinct text that its shapes give it.
func everyStatement() []cypher.Statement {
	var statements []cypher.Statement
	for _, file := range cypher.Folder("*") {
		for _, depth := range []int{0, 1, 2, 15} {
			for _, shape := range []cypher.Shape{
				{Forward: true, Backward: true, Depth: depth},
				{Forward: true, Depth: depth},
				{Backward: true, Depth: depth},
			} {
				if statement := cypher.Shaped(file.Name, shape); !slices.Contains(statements, statement) {
					statements = append(statements, statement)
				}
			}
		}
	}
	return statements
}

// No statement may enumerate paths or scan what other namespaces hold.
func TestPlans(t *testing.T) {
	store := open(t)
	if _, err := store.Prepare(t.Context()); err != nil {
		t.Fatal(err)
	}
	backlogScans := []string{"backlog/count", "backlog/purges", "forget/sweeping", "job/count", "transfer/burying"}
	// These take a few from a crowd, which a sort would read whole.
	inIndexOrder := []string{
		"conflict/disputed", "conflict/strongest", "conflict/topics",
		"assertion/all", "memory/beliefs", "transfer/last_receipt", "transfer/revoked_sources", "transfer/serials",
	}
	for _, statement := range everyStatement() {
		if folder, _, _ := strings.Cut(statement.Name, "/"); folder == "schema" || folder == "browser" {
			continue
		}
		result, err := bolt.ExecuteQuery(t.Context(), store.driver, "EXPLAIN "+statement.Text, nil, bolt.EagerResultTransformer)
		if err != nil {
			t.Errorf("%s: %v", statement.Name, err)
			continue
		}
		// Neo4j does not prune a single hop, and need not: it has no more paths than edges.
		singleHop := statement.Name == "graph/walk" && strings.Contains(statement.Text, "{0,1}")
		for _, operator := range operators(t, result.Summary.Plan()) {
			enumerates := strings.HasPrefix(operator, "Repeat") ||
				strings.HasPrefix(operator, "VarLengthExpand") && !singleHop && !strings.HasPrefix(operator, "VarLengthExpand(Pruning,BFS")
			scans := strings.HasSuffix(operator, "Scan") && !slices.Contains(backlogScans, statement.Name)
			sorts := (operator == "Sort" || operator == "Top") && slices.Contains(inIndexOrder, statement.Name)
			if enumerates || scans || sorts {
				t.Errorf("%s is planned with %s:\n%s", statement.Name, operator, statement.Text)
			}
		}
	}
}

// A statement that sorts has read all of a hub's evidence to return a page of it.
func TestEvidenceComesInTheOrderOfItsIndexes(t *testing.T) {
	store := open(t)
	if _, err := store.Prepare(t.Context()); err != nil {
		t.Fatal(err)
	}
	for name, sortsOfAPage := range map[string]int{"evidence/summaries": 0, "evidence/holding": 0, "graph/edges_at": 1} {
		result, err := bolt.ExecuteQuery(t.Context(), store.driver, "EXPLAIN "+cypher.Get(name).Text, nil, bolt.EagerResultTransformer)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		planned := operators(t, result.Summary.Plan())
		sorts := slices.DeleteFunc(slices.Clone(planned), func(operator string) bool {
			return !strings.HasSuffix(operator, "Sort") && !strings.HasSuffix(operator, "Top")
		})
		if len(sorts) > sortsOfAPage {
			t.Errorf("%s is planned with %v", name, planned)
		}
	}
}
