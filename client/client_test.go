package client_test

import (
	"fmt"
	"io"
	"iter"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

func connect(t *testing.T) *client.Client {
	return &client.Client{URL: apitest.Start(t, apitest.Preferred(t)).URL + "/"}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func all[T any](items iter.Seq2[T, error]) (collected []T) {
	for item, err := range items {
		collected = append(collected, must(item, err))
	}
	return collected
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestAwkwardNamesSurviveThePath(t *testing.T) {
	ctx, c := t.Context(), connect(t)
	const name = "a/b c+d%2F?#窗口"
	ns := c.Namespace(name)
	must(ns.Remember(ctx, api.Statement{ID: new(name), Text: "<a> & b", Origin: api.Origin{SourceID: new(name)}}))
	equal(t, "the text", must(ns.Memory(ctx, name)).Text, "<a> & b")
	equal(t, "the source", must(ns.Source(ctx, name)), api.Source{ID: name, Memories: 1})
	equal(t, "the source's memories", len(all(ns.Memories(ctx, api.MemoryFilter{SourceID: name}))), 1)
	equal(t, "the namespaces", all(c.Namespaces(ctx)), []api.Namespace{{ID: name}})

	equal(t, "the sources", len(must(ns.Corroborate(ctx, name, api.Origin{SourceID: new("other")})).Provenance.Sources), 2)
	must(ns.Patch(ctx, name, api.Patch{Tags: []string{"x"}}))
	equal(t, "the cleared tags", must(ns.Patch(ctx, name, api.Patch{Tags: []string{}})).Provenance.Tags, []string{})
	equal(t, "the versions", len(all(ns.History(ctx, name))), 4)

	gone := must(ns.Delete(ctx, name, api.Deletion{}))
	equal(t, "the receipt", must(ns.Receipt(ctx, gone.ID)).Counts, api.Counts{Deleted: 1})
	equal(t, "the receipts", len(all(ns.Receipts(ctx))), 1)
}

// A path without its last part could name another route, such as the one that erases.
func TestEmptyAndDottedIDsForgetNothing(t *testing.T) {
	ctx, ns := t.Context(), connect(t).Namespace("test")
	must(ns.Remember(ctx, api.Statement{Text: "kept"}))
	for _, id := range []string{"", ".", ".."} {
		if _, err := ns.Delete(ctx, id, api.Deletion{}); client.Code(err) == "" {
			t.Errorf("deleting %q: %v", id, err)
		}
	}
	equal(t, "the memories", must(ns.Stats(ctx)).Memories.Total, 1)
}

func TestListsCrossPages(t *testing.T) {
	ctx, ns := t.Context(), connect(t).Namespace("test")
	var statements []api.Statement
	for i := range 150 {
		statements = append(statements, api.Statement{Text: fmt.Sprint("fact ", i)})
	}
	written := must(ns.RememberAll(ctx, statements))
	listed := all(ns.Memories(ctx, api.MemoryFilter{}))
	equal(t, "the count", len(listed), len(written))
	for i, m := range listed {
		equal(t, "an id", m.ID, written[i].ID)
	}
	for _, err := range ns.Memories(ctx, api.MemoryFilter{Tier: "great"}) {
		equal(t, "the code", client.Code(err), "invalid")
	}
}

func TestGraphBatches(t *testing.T) {
	ctx, ns := t.Context(), connect(t).Namespace("test")
	entities := must(ns.AssertEntities(ctx, []api.EntityAssertion{{EntityFact: api.EntityFact{Type: "tool", Name: "C#"}}}))
	edges := must(ns.AssertRelations(ctx, []api.RelationAssertion{{RelationFact: api.RelationFact{Source: "Atlas", Rel: "uses", Target: "C##tool"}}}))
	equal(t, "the target", must(ns.Relation(ctx, edges[0].ID)).Target, entities[0].ID)
	facts := must(ns.CompoundSkill(ctx, api.SkillCompounding{SkillName: "review", Projects: []string{"Borealis"}}))
	equal(t, "the skill's relations", len(facts.Relations), 1)
}

func TestImportTakesStatements(t *testing.T) {
	ctx, ns := t.Context(), connect(t).Namespace("test")
	const lines = `{"id": "a", "text": "one"}` + "\n" + `{"id": "b", "text": "two"}` + "\n"
	equal(t, "the first run", must(ns.Import(ctx, strings.NewReader(lines))), api.Imported{Imported: 2})
	equal(t, "the second run", must(ns.Import(ctx, strings.NewReader(lines))), api.Imported{Skipped: 2})
}

func TestReadyTellsADownServiceFromAProxy(t *testing.T) {
	answering := func(body string) *client.Client {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusServiceUnavailable)
			io.WriteString(w, body)
		}))
		t.Cleanup(server.Close)
		return &client.Client{URL: server.URL}
	}
	equal(t, "the status", must(answering(`{"status": "down"}`).Ready(t.Context())).Status, "down")
	proxy := answering("<html>")
	if _, err := proxy.Ready(t.Context()); err == nil {
		t.Error("a proxy's page passed for readiness")
	}
	if _, err := proxy.Namespace("test").Stats(t.Context()); client.Code(err) != "" || !strings.Contains(fmt.Sprint(err), "503") {
		t.Errorf("a proxy's page gave %v", err)
	}
}
