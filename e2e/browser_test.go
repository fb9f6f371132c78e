package e2e

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/stemma-memory/stemma/api"
	statements "github.com/stemma-memory/stemma/cypher"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
	"github.com/stemma-memory/stemma/service"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// browser runs favourites as Neo4j Browser would, in the namespace "test".
type browser struct {
	t      *testing.T
	driver bolt.DriverWithContext
	ran    map[string]bool
}

// rows returns some columns of each row. Its parameters must be those that the favourite's comment offers.
func (b browser) rows(favourite string, params map[string]any, columns ...string) (rows []string) {
	b.t.Helper()
	statement := statements.Get("browser/" + favourite)
	b.ran[statement.Name], params["ns"] = true, "test"
	var offered []string
	for _, match := range regexp.MustCompile(`(\w+): '`).FindAllStringSubmatch(regexp.MustCompile(`// :param .*`).FindString(statement.Text), -1) {
		offered = append(offered, match[1])
	}
	equal(b.t, "the parameters of "+favourite, slices.Sorted(slices.Values(offered)), slices.Sorted(maps.Keys(params)))

	// Reader routing makes the server refuse a favourite that writes.
	result, err := bolt.ExecuteQuery(b.t.Context(), b.driver, statement.Text, params, bolt.EagerResultTransformer, bolt.ExecuteQueryWithReadersRouting())
	if err != nil {
		b.t.Fatalf("%s: %v", favourite, err)
	}
	for _, record := range result.Records {
		var cells []string
		for _, column := range columns {
			value, found := record.Get(column)
			if !found {
				b.t.Fatalf("%s has no column %s", favourite, column)
			}
			cells = append(cells, browserCell(value))
		}
		rows = append(rows, strings.Join(cells, " | "))
	}
	return rows
}

func browserCell(value any) string {
	switch v := value.(type) {
	case nil:
		return "-"
	case time.Time:
		return v.UTC().Format(time.DateOnly)
	case []any:
		return fmt.Sprint(len(v))
	case bolt.Relationship:
		return browserCell(bolt.Node{Props: v.Props})
	case bolt.Node:
		for _, property := range []string{"name", "id", "text"} {
			if caption, ok := v.Props[property].(string); ok {
				return caption
			}
		}
		return "?"
	}
	return fmt.Sprint(value)
}

func fillForBrowser(c apitest.Client) {
	relating := func(s api.Statement, source, rel, target string) api.Statement {
		s.Relations = []api.RelationFact{{Source: source, Rel: rel, Target: target}}
		return s
	}
	claiming := func(source, id, key, value, sourceType, observed string) api.Statement {
		s := says(source, id, id)
		s.Claim, s.SourceType, s.ObservedAt = &api.Claim{Key: key, Value: value}, &sourceType, &observed
		return s
	}
	replacing := says("ann", "moved", "no seat in the middle")
	replacing.Supersedes = []string{"middle"}
	c.Remember(
		relating(says("chat", "root", "a draft"), "Stemma", "uses", "MySQL"),
		relating(says("chat", "root", "a fact"), "Stemma", "uses", "Neo4j"),
		says("mail", "root", "a fact"),
		says("leak", "gone", "a step", "root"),
		relating(says("planner", "plan", "a plan", "gone", "root"), "Lin", "works_on", "Stemma"),
		relating(says("wiki", "other", "an old aside"), "Lin", "works_on", "Stemma"),
		relating(says("wiki", "other", "an aside"), "Stemma", "uses", "Neo4j"),
		claiming("ann", "window", "seat", "window", "user_input", "2026-07-01"),
		claiming("ann", "aisle", "seat", "aisle", "user_input", "2026-06-01"),
		claiming("bot", "guess", "seat", "aisle", "tool_output", "2026-07-20"),
		claiming("ann", "middle", "seat", "middle", "user_input", "2026-06-15"),
		claiming("ann", "tea", "drink", "tea", "user_input", "2026-07-01"),
		claiming("ann", "soup", "dish", "soup", "user_input", "2026-07-01"),
		claiming("bob", "soup", "dish", "soup", "user_input", "2026-07-01"),
		claiming("ann", "rice", "dish", "rice", "user_input", "2026-07-01"),
		replacing,
	)
	apitest.Call[api.Forgotten](c, "DELETE", "memories/gone", nil)
	apitest.Call[api.Edge](c, "POST", "relations", `{"source": "Stemma", "rel": "uses", "target": "Qdrant", "source_id": "chat"}`)
	apitest.Call[api.Edge](c, "POST", "relations", `{"source": "Stemma", "rel": "uses", "target": "Go"}`)
	apitest.Call[api.Entity](c, "POST", "entities", `{"type": "tool", "name": "Alone", "source_id": "notes"}`)
}

// readOnlyIndex leaves all index work pending.
type readOnlyIndex struct{ vectorrepo.Index }

func (readOnlyIndex) Upsert(context.Context, []vectorrepo.Point) error { return errors.ErrUnsupported }

func (readOnlyIndex) Bury(context.Context, string, []int64, time.Time) error {
	return errors.ErrUnsupported
}

func TestBrowserFavourites(t *testing.T) {
	s := apitest.Start(t, apitest.Stores{Neo4j: testenv.Neo4j(t), DataDir: t.TempDir()})
	driver, err := s.Stores.Neo4j.Driver()
	if err != nil {
		t.Fatal(err)
	}
	defer driver.Close(t.Context())
	b := browser{t, driver, map[string]bool{}}
	// Every name also exists in another namespace, which no favourite may show.
	fillForBrowser(s.Client)
	fillForBrowser(s.In("other"))

	equal(t, "why the plan is believed", b.rows("why_believed", map[string]any{"id": "plan"}, "memory", "statement", "source", "parents"), []string{
		"plan | a plan | planner | 2", "? | ? | leak | 1", "root | a draft | chat | 0", "root | a fact | chat | 0", "root | a fact | mail | 0",
	})
	b.checkNeighbourhood(s.Client)
	b.checkConflicts(s.Client)
	b.checkRevocation(s.Client)
	equal(t, "the timeline", b.rows("timeline", map[string]any{"key": "seat"}, "value", "from", "to", "replaced_by"), []string{
		"aisle | 2026-06-01 | 2026-06-15 | 1", "middle | 2026-06-15 | 2026-07-01 | 1", "window | 2026-07-01 | - | 0",
	})
	for _, c := range []apitest.Client{s.Client, s.In("other")} {
		alone := apitest.All[api.Entity](c, "entities?q=Alone")[0]
		apitest.Call[api.Entity](c, "POST", "entities/"+alone.ID+"/merge", `{"into": "Go", "source_id": "editor"}`)
	}
	equal(t, "the merges", b.rows("merges", map[string]any{}, "entity", "into", "source"), []string{"Alone | Go | editor"})
	b.checkPending(s)

	for _, favourite := range statements.Folder("browser") {
		if !b.ran[favourite.Name] || !strings.HasPrefix(favourite.Text, "// ") {
			t.Errorf("%s was not run, or has no comment to be named by", favourite.Name)
		}
	}
}

func (b browser) checkNeighbourhood(c apitest.Client) {
	around := func(entity string) []string {
		return b.rows("neighbourhood", map[string]any{"entity": entity}, "entity", "relation", "neighbour", "speaker")
	}
	want := []string{
		"Stemma | uses | Neo4j | root", "Stemma | uses | Neo4j | other", "Stemma | works_on | Lin | plan",
		"Stemma | uses | Qdrant | chat", "Stemma | uses | Go | -",
	}
	equal(b.t, "the neighbourhood by name", around("Stemma"), want)
	equal(b.t, "the neighbourhood by id", around(apitest.All[api.Entity](c, "entities?q=Stemma")[0].ID), want)
	equal(b.t, "an entity without relations", around("Alone"), []string{"Alone | - | - | -"})
}

func (b browser) checkConflicts(c apitest.Client) {
	var listed []string
	for _, conflict := range apitest.All[api.Conflict](c, "conflicts") {
		for _, id := range conflict.Memories {
			listed = append(listed, conflict.Key+" | "+id)
		}
	}
	equal(b.t, "the conflicts beside the API's", b.rows("conflicts", map[string]any{}, "key", "id"), listed)
	equal(b.t, "the rivals", b.rows("conflicts", map[string]any{}, "id", "value", "status"), []string{
		"soup | soup | current", "rice | rice | outranked", "window | window | current", "aisle | aisle | outranked", "guess | aisle | outranked",
	})
}

func (b browser) checkRevocation(c apitest.Client) {
	for _, source := range []string{"chat", "mail", "leak", "planner", "wiki", "ann", "notes", "unknown"} {
		shown := map[string][]string{}
		for _, row := range b.rows("revocation", map[string]any{"source": source}, "kind", "id") {
			kind, id, _ := strings.Cut(row, " | ")
			shown[kind] = append(shown[kind], id)
		}
		dry := apitest.Call[api.Forgotten](c, "POST", "sources/"+source+"/revoke", api.Revocation{DryRun: true})
		equal(b.t, "the memories of "+source, slices.Sorted(slices.Values(shown["memory"])), slices.Sorted(slices.Values(dry.Deleted)))
		equal(b.t, "the counts of "+source,
			api.Counts{Deleted: len(shown["memory"]), Entities: len(shown["entity"]), Relations: len(shown["relation"])}, dry.Counts)
	}
	equal(b.t, "what goes with chat", b.rows("revocation", map[string]any{"source": "chat"}, "kind", "what"), []string{
		"entity | Lin#concept", "entity | Qdrant#concept", "memory | a fact", "memory | a plan",
		"relation | Lin works_on Stemma", "relation | Stemma uses Qdrant",
	})
}

func (b browser) checkPending(s *apitest.Server) {
	pending := func() []string { return b.rows("pending", map[string]any{}, "work", "id", "items") }
	s.AwaitIndexed()
	equal(b.t, "the work of an index that has caught up", pending(), nil)

	s.Restart(func(c *service.Config) { c.Index = readOnlyIndex{c.Index} })
	var receipt api.Forgotten
	for _, c := range []apitest.Client{s.In("other"), s.Client} {
		c.Remember(says("ann", "late", "not indexed yet"))
		receipt = apitest.Call[api.Forgotten](c, "DELETE", "memories/root?cascade=true", nil)
	}
	// The cascade takes two memories and the trail between them.
	want := []string{"index | late | 1", "purge | " + receipt.ID + " | 3"}
	equal(b.t, "the work of an index that refuses writes", pending(), want)
	equal(b.t, "the API's count", s.Stats().PendingIndex, 4)

	// A running service would take the steps at once.
	s.Stop()
	graph, index := s.Stores.Open(b.t)
	defer graph.Close()
	defer index.Close()
	err := graph.Write(b.t.Context(), "test", graphrepo.Lease{Count: 1}, func(tx graphrepo.Tx, _ graphrepo.Turn) error {
		return tx.AddSteps(b.t.Context(), []graphrepo.Step{{Seq: 1, Receipt: "r", Kind: "remove", Serials: []int64{1, 2}}, {Seq: 2, Receipt: "r", Kind: "clear"}})
	})
	if err != nil {
		b.t.Fatal(err)
	}
	equal(b.t, "the work of a sweep that was cut short", pending(), append(want, "step: clear | r | 0", "step: remove | r | 2"))
}
