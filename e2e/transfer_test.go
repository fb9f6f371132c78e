package e2e

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

func export(c apitest.Client) string {
	c.T.Helper()
	reply := c.Do("GET", "export", nil)
	equal(c.T, "the export's status", reply.Status, 200)
	return string(reply.Body)
}

func importInto(c apitest.Client, lines string) api.Imported {
	c.T.Helper()
	return apitest.Call[api.Imported](c, "POST", "import", lines)
}

// content is everything but receipts, which stay behind, and the order of the graph's lists.
func content(c apitest.Client) map[string]string {
	answers := everything(c)
	maps.DeleteFunc(answers, func(path, _ string) bool {
		return path == "receipts" || strings.HasPrefix(path, "entities") || strings.HasPrefix(path, "traverse")
	})
	answers["graph"] = fmt.Sprint(graphOf(c))
	for _, source := range sourcePool {
		answers["revoking "+source] = withoutRandomIDs(c.Do("POST", "sources/"+source+"/revoke", `{"dry_run": true, "keep_corroborated": true}`))
	}
	answers["hits"] = fmt.Sprint(set(c.Find(api.Search{Query: "anything", Limit: new(10), Touch: new(false)})))
	return answers
}

func roundTrips(t *testing.T, from, to *apitest.Server) {
	var runsA, runsB int
	check(t, 8, func(t *rapid.T) {
		a, b := fresh(t, from, &runsA), fresh(t, to, &runsB)
		for range 50 {
			drawOperation(t, ids(apitest.All[api.Memory](a, "memories"))).send(a, &from.Clock)
		}
		to.Clock.Advance(from.Clock.Now().Sub(to.Clock.Now()))
		lines := export(a)

		// The first import is cut short, and the second finishes it.
		all := strings.SplitAfter(lines, "\n")
		cut := b.Do("POST", "import", strings.Join(all[:rapid.IntRange(1, len(all)-2).Draw(t, "cut")], ""))
		equal(t, "an export without its end", cut.Status, 422)
		importInto(b, lines)
		equal(t, "what a third import adds", importInto(b, lines).Imported, 0)
		equal(t, "the export", export(b), lines)
		equal(t, "the namespace", content(b), content(a))

		// It also restores a namespace that has been erased.
		apitest.Call[api.Forgotten](b, "DELETE", "", nil)
		importInto(b, lines)
		equal(t, "the namespace after an erasure", content(b), content(a))
	})
}

func TestAnExportMovesANamespaceWhole(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		roundTrips(t, apitest.Start(t, apitest.Embedded(t)), apitest.Start(t, stores))
	})
}

func TestAnImportBringsNothingBackFromARevokedSource(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores)
		s.Remember(
			says("chat", "early", "an early note"), relates(says("leak", "leaked", "a secret"), "a", "knows", "b"),
			says("agent", "step", "a step", "leaked"), says("agent", "summary", "a summary", "step"),
			says("chat", "early", "an early note", "summary"), says("chat", "clean", "harmless"))
		apitest.Call[api.Forgotten](s.Client, "DELETE", "memories/step", nil)
		lines := export(s.Client)

		// An unrelated memory with the id of the barred parent does not let its descendants in.
		c := s.In("target")
		c.Remember(says("chat", "leaked", "something else"))
		apitest.Call[api.Forgotten](c, "POST", "sources/leak/revoke", nil)
		equal(t, "the counts", importInto(c, lines), api.Imported{Imported: 1, Skipped: 5})
		equal(t, "the memories", set(ids(apitest.All[api.Memory](c, "memories"))), []string{"clean", "leaked"})
		equal(t, "the graph", c.Stats().Graph.Nodes, 0)

		plain := `{"id": "p", "text": "t", "source_id": "leak"}` + "\n" + `{"id": "q", "text": "t", "derived_from": ["p"]}` + "\n" + `{"text": "t", "derived_from": ["q"]}`
		equal(t, "plain lines", importInto(c, plain), api.Imported{Skipped: 3})
	})
}

func TestAnImportKeepsTheTrailOfAMemoryWhoseIDIsTaken(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores, keywordsOnly)
		s.Remember(says("leak", "doc-1", "a secret"), says("agent", "summary", "a summary", "doc-1"), says("leak", "doc-2", "another"))
		lines := export(s.Client)
		c := s.In("target")
		c.Remember(says("chat", "doc-1", "something else"), says("chat", "doc-2", "more"))
		equal(t, "the counts", importInto(c, lines), api.Imported{Imported: 1, Skipped: 2})
		equal(t, "the second run", importInto(c, lines), api.Imported{Skipped: 3})
		equal(t, "trails that are kept", strings.Count(export(c), `"type":"trail"`), 1)
		equal(t, "what the namesake's source takes", set(apitest.Call[api.Forgotten](c, "POST", "sources/chat/revoke", nil).Deleted), []string{"doc-1", "doc-2"})
		equal(t, "what its own source takes", apitest.Call[api.Forgotten](c, "POST", "sources/leak/revoke", nil).Deleted, []string{"summary"})
	})
}

func TestPlainLinesMayReturnToWhatTheySaid(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores, keywordsOnly)
		const first, second = `{"id": "m", "text": "a"}` + "\n", `{"id": "m", "text": "b"}` + "\n"
		const lines = first + second + first + first + `{"id": "m", "text": "a", "tags": ["kept"]}`
		equal(t, "the counts", importInto(s.Client, lines), api.Imported{Imported: 4, Skipped: 1})
		equal(t, "the second run", importInto(s.Client, lines), api.Imported{Skipped: 5})
		m := apitest.Call[api.Memory](s.Client, "GET", "memories/m", nil)
		equal(t, "text and tags", append(m.Provenance.Tags, m.Text), []string{"kept", "a"})

		for month, city := range []string{"Porto", "Ghent", "Porto"} {
			line := fmt.Sprintf(`{"id": %[1]q, "text": %[1]q, "claim": {"key": "city", "value": %[1]q}, "observed_at": "2024-0%d-01"}`, city, month+1)
			equal(t, "a later observation", importInto(s.Client, line), api.Imported{Imported: 1})
		}
		equal(t, "the city", apitest.Call[api.Memory](s.Client, "GET", "memories/Porto", nil).Status, "current")
	})
}

func TestImportingPlainLines(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores, keywordsOnly)
		lines := []string{"\ufeff" + `{"id": "m", "text": "first"}`, "", `{"id": "m", "text": "edited"}`, `{"text": "no id", "source_id": "a"}`, `{"text": "no id", "source_id": "b"}`}
		for i := range 1200 {
			lines = append(lines, fmt.Sprintf(`{"text": "fact %d", "derived_from": ["m"]}`, i))
		}
		refusal := apitest.Decode[api.Problem](t, s.Do("POST", "import", strings.Join(append(slices.Clone(lines), `{"txet": "x"}`), "\r\n")))
		if refusal.Code != "invalid" || !strings.HasPrefix(refusal.Detail, `line 1206: unknown field "txet"`) || !strings.Contains(refusal.Detail, "up to 1001") {
			t.Errorf("got %+v, want the line at fault and how far it got", refusal)
		}
		equal(t, "the second run", importInto(s.Client, strings.Join(lines, "\r\n")), api.Imported{Imported: 204, Skipped: 1000})
		equal(t, "memories", s.Stats().Memories.Total, 1202)
		m := apitest.Call[api.Memory](s.Client, "GET", "memories/m", nil)
		equal(t, "text and version", []any{m.Text, m.Provenance.Version}, []any{"edited", 2})

		for body, want := range map[string]string{
			`{"text": "fine"}` + "\n{":                               "line 2: is not JSON",
			`{"text": "t", "derived_from": ["absent"]}`:              "line 1: derived_from[0]",
			`{"type": "header", "format": "stemma", "version": 3}`:   "upgrade Stemma",
			`{"type": "revoked", "source": "a"}`:                     "header is missing",
			`{"type": "entity", "name": "n", "entityType": "thing"}`: "stemma import",
		} {
			if detail := apitest.Decode[api.Problem](t, s.In("empty").Do("POST", "import", body)).Detail; !strings.Contains(detail, want) {
				t.Errorf("%s: got %q, want %q", body, detail, want)
			}
		}
		equal(t, "memories after the refusals", s.In("empty").Stats().Memories.Total, 0)
	})
}
