package mcpapi_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

func start(t *testing.T, dial dialer) (*apitest.Server, *agent) {
	s := apitest.Start(t, apitest.Preferred(t))
	return s, dial(t, s.Client)
}

func TestRememberSearchExplainForget(t *testing.T) {
	onEachTransport(t, func(t *testing.T, dial dialer) {
		s, a := start(t, dial)
		a.call("remember", `{"id": "seat/1", "text": "Alice prefers window seats 窗口", "source_id": "chat-1", "source_type": "user_input",
			"is_explicit": true, "claim": {"key": "seat", "value": "window"}, "tags": null}`)
		again := a.call("remember", `{"text": "Alice prefers window seats 窗口", "source_id": "chat-2"}`)
		same(t, "corroborated id", again.ID, "seat/1")
		a.call("remember", `{"id": "rival", "text": "Alice prefers aisle seats", "source_id": "web", "source_type": "tool_output", "claim": {"key": "seat", "value": "aisle"}}`)
		a.call("remember", `{"id": "plan", "text": "Book 12A", "source_id": "planner", "source_type": "agent", "derived_from": ["seat/1"]}`)

		why := a.call("explain", `{"id": "seat/1"}`)
		same(t, "arithmetic", why.Arithmetic, "0.95 = min(1, base 0.9 × decay 1 + corroboration 0.05 + access 0)")
		same(t, "versions", len(why.History), 2)
		same(t, "rivals", ids(why.Rivals), []string{"rival"})
		same(t, "children", ids(why.Lineage.Children), []string{"plan"})
		same(t, "parents", ids(a.call("explain", `{"id": "plan"}`).Lineage.Parents), []string{"seat/1"})

		hits := a.call("search", `{"query": "window seats", "limit": 1}`).Hits
		same(t, "hits", hits, []result{{ID: "seat/1", Text: "Alice prefers window seats 窗口", Kind: "note", Confidence: 0.95, Sources: []string{"chat-1", "chat-2"},
			Status: "current", Rival: &result{ID: "rival", Text: "Alice prefers aisle seats", Status: "outranked"}}})

		preview := a.call("forget", `{"source_id": "chat-1", "dry_run": true}`)
		same(t, "revocation's preview", preview, result{
			Deleted: []string{"seat/1", "plan"}, Counts: api.Counts{Deleted: 2}, Plan: preview.Plan,
			Preview: []result{{ID: "seat/1", Text: "Alice prefers window seats 窗口"}, {ID: "plan", Text: "Book 12A"}},
		})
		cascade := a.call("forget", `{"id": "seat/1", "cascade": true, "dry_run": true}`)
		preview.Plan = cascade.Plan // Each operation has its own.
		same(t, "cascade's preview", cascade, preview)
		same(t, "memories after previews", s.Stats().Memories.Total, 3)

		same(t, "weakened", a.call("forget", `{"source_id": "chat-1", "keep_corroborated": true}`).Weakened, []string{"seat/1"})
		a.refused("remember", `{"text": "More", "source_id": "chat-1"}`, "source_revoked: ")
		gone := a.call("forget", `{"id": "seat/1"}`)
		same(t, "kept receipt", apitest.Call[api.Receipt](s.Client, "GET", "receipts/"+gone.Receipt, nil).Counts.Deleted, 1)
		same(t, "hits afterwards", ids(a.call("search", `{"query": "window seats", "limit": 1}`).Hits), []string{"rival"})
		a.refused("explain", `{"id": "seat/1"}`, "not_found: ")

		if log := s.Log.String(); strings.Contains(log, "window") {
			t.Errorf("the log holds a text or a query:\n%s", log)
		}
	})
}

func TestConversationsInContextOut(t *testing.T) {
	_, a := start(t, overHTTP)
	const chat = `{"conversation_id": "chat", "user": "Emma", "offset": 0,
		"messages": [{"role": "user", "content": "I live in Lisbon"}, {"role": "assistant", "content": "Lisbon is lovely"}]}`
	said := a.call("add_messages", chat)
	same(t, "turns and facts", []int{said.Turns, len(said.Facts)}, []int{2, 1})
	same(t, "skipped when sent again", a.call("add_messages", chat).Skipped, 2)

	fact := said.Facts[0].ID
	why := a.call("explain", `{"id": "`+fact+`"}`)
	same(t, "kind, speaker and quote", []string{why.Kind, why.Speaker, why.Quotes[0].Text}, []string{"fact", "Emma", "I live in Lisbon"})
	same(t, "facts found", ids(a.call("search", `{"query": "Lisbon", "kinds": ["fact"]}`).Hits), []string{fact})
	same(t, "profile", a.call("get_context", `{"subject": "Emma"}`).Memories, []string{fact})
	same(t, "context has the turn", strings.Contains(a.call("get_context", `{"query": "what is lovely?"}`).Text, "Lisbon is lovely"), true)

	a.call("forget", `{"source_id": "chat"}`)
	same(t, "context afterwards", a.call("get_context", `{"query": "Lisbon", "subject": "Emma"}`).Text, "")
}

func TestGraphTools(t *testing.T) {
	onEachTransport(t, func(t *testing.T, dial dialer) {
		_, a := start(t, dial)
		a.call("relate", `{"from": "Alice#person", "rel": "works_on", "to": "Atlas#project", "source_id": "wiki"}`)
		a.call("relate", `{"from": "Atlas", "rel": "uses", "to": "C##technology", "source_id": "repo"}`)
		chain := []edge{{"Alice#person", "works_on", "Atlas#project", []string{"wiki"}}, {"Atlas#project", "uses", "C##technology", []string{"repo"}}}

		same(t, "path", a.call("find_path", `{"from": "Alice", "to": "C##technology"}`), result{Found: true, Edges: chain})
		same(t, "no path", a.call("find_path", `{"from": "Alice", "to": "C#", "max_depth": 1}`), result{Edges: []edge{}})
		same(t, "incoming", a.call("explore", `{"entity": "Atlas", "direction": "in"}`).Edges, chain[:1])
		same(t, "both ways", len(a.call("explore", `{"entity": "Atlas"}`).Edges), 2)
		same(t, "with inference", len(a.call("explore", `{"entity": "Alice", "direction": "out", "depth": 2, "infer": true}`).Edges), 3)
		same(t, "over the limit", a.call("explore", `{"entity": "Atlas", "limit": 1}`).Truncated, true)
		same(t, "at the limit", a.call("explore", `{"entity": "Atlas", "limit": 2}`).Truncated, false)
		a.refused("explore", `{"entity": "Nobody"}`, "not_found: ")
	})
}

func TestBadArgumentsChangeNothing(t *testing.T) {
	onEachTransport(t, func(t *testing.T, dial dialer) {
		s, a := start(t, dial)
		s.Remember(apitest.Says("chat", "m", "Kept"))
		for _, c := range []struct{ tool, arguments, want string }{
			{"remember", `{}`, "text"},
			{"remember", `null`, "text"},
			{"remember", `["x"]`, "must be a JSON object"},
			{"remember", `{"text": " "}`, "invalid: text"},
			{"remember", `{"text": "\ud800"}`, "invalid: arguments"},
			{"remember", `{"text": "x", "namespace": "other"}`, "namespace"},
			{"remember", `{"text": "x", "source_type": "bootstrapped"}`, "source_type"},
			{"remember", `{"text": "x", "claim": {"key": "k", "value": "v", "extra": 1}}`, "extra"},
			{"remember", `{"text": "x", "derived_from": ["missing"]}`, "unknown_parent: "},
			{"add_messages", `{"conversation_id": "c", "messages": [{"role": "narrator", "content": "x"}]}`, "role"},
			{"search", `{"query": "x", "kinds": ["chat"]}`, "kinds"},
			{"search", `{"query": "x", "limit": 51}`, "limit"},
			{"explain", `{"id": ""}`, "minLength"},
			{"forget", `{}`, "exactly one"},
			{"forget", `{"id": "m", "source_id": "chat"}`, "exactly one"},
			{"forget", `{"id": "m", "dryrun": true}`, "dryrun"},
			{"forget", `{"id": "m", "dry_run": "true"}`, "dry_run"},
			{"forget", `{"id": "m", "keep_corroborated": true}`, "keep_corroborated"},
			{"forget", `{"source_id": "chat", "cascade": false}`, "cascade"},
			{"forget", `{"source_id": "chat", "mentions": ["x"]}`, "exactly one"},
			{"forget", `{"id": "m", "with_turns": true}`, "with_turns"},
			{"forget", `{"ids": ["m"]}`, "invalid: expect"},
			{"forget", `{"id": ".."}`, "invalid: "},
		} {
			a.refused(c.tool, c.arguments, c.want)
		}
		same(t, "memories", s.Stats().Memories.Total, 1)
	})
}

func TestForgettingATopic(t *testing.T) {
	s, a := start(t, overHTTP)
	s.Remember(apitest.Says("chat", "asthma", "Has asthma"), apitest.Says("chat", "tea", "Likes tea"))
	const topic = `"mentions": ["asthma", "inhaler"]`
	stale := a.call("forget", `{`+topic+`, "dry_run": true}`)
	s.Remember(apitest.Says("chat", "inhaler", "Needs an inhaler"))
	a.refused("forget", fmt.Sprintf(`{%s, "expect": %q}`, topic, stale.Plan), "plan_changed: ")

	preview := a.call("forget", `{`+topic+`, "dry_run": true}`)
	same(t, "the preview", ids(preview.Preview), []string{"asthma", "inhaler"})
	gone := a.call("forget", fmt.Sprintf(`{%s, "expect": %q, "reason": "the user asked"}`, topic, preview.Plan))
	same(t, "the reason", apitest.Call[api.Receipt](s.Client, "GET", "receipts/"+gone.Receipt, nil).Reason, "the user asked")
	same(t, "memories", s.Stats().Memories.Total, 1)
}

func TestAnnotations(t *testing.T) {
	_, a := start(t, overHTTP)
	type hints struct{ ReadOnly, Destructive bool }
	got := map[string]hints{}
	for name, tool := range a.tools {
		got[name] = hints{tool.Annotations.ReadOnlyHint, *tool.Annotations.DestructiveHint}
	}
	same(t, "hints", got, map[string]hints{
		"add_messages": {}, "get_context": {ReadOnly: true}, "remember": {}, "relate": {}, "forget": {Destructive: true},
		"search": {ReadOnly: true}, "explain": {ReadOnly: true}, "explore": {ReadOnly: true}, "find_path": {ReadOnly: true},
		"merge_entities": {}, "list_recalls": {ReadOnly: true},
	})
}

func TestMetadataKeepsItsDigits(t *testing.T) {
	_, a := start(t, overHTTP)
	a.call("remember", `{"id": "odd", "text": "Order shipped", "metadata": {"order": 9007199254740993}}`)
	a.call("remember", `{"id": "even", "text": "Order shipped", "metadata": {"order": 9007199254740992}}`)
	same(t, "metadata", string(a.call("explain", `{"id": "odd"}`).Metadata), `{"order":9007199254740993}`)
	same(t, "filtered", ids(a.call("search", `{"query": "order", "filter": {"order": 9007199254740993}}`).Hits), []string{"odd"})
}

func TestSearchTakesOperatorsAndATimeZone(t *testing.T) {
	s, a := start(t, overHTTP)
	s.Remember(api.Statement{ID: new("tea"), Text: "Green tea", Metadata: api.Object(`{"rating": 4}`), Origin: api.Origin{ObservedAt: new("2026-03-01T23:00:00Z")}})
	for arguments, want := range map[string][]string{
		`"filter": {"rating": {"gte": 4}}`: {"tea"},
		`"filter": {"rating": {"gt": 4}}`:  nil,
		`"observed_after": "2026-03-02"`:   nil,
		`"observed_after": "2026-03-02", "time_zone": "Asia/Shanghai", "rerank": true, "explain": true`: {"tea"},
	} {
		same(t, arguments, ids(a.call("search", `{"query": "tea", `+arguments+`}`).Hits), want)
	}
	a.refused("search", `{"query": "tea", "min_relevance": 2}`, "min_relevance")
}

func TestResultsAreBounded(t *testing.T) {
	s, a := start(t, overHTTP)
	long := "essay " + strings.Repeat("长", 3000)
	var statements []api.Statement
	for i := range 60 {
		name := fmt.Sprint("n", i)
		statements = append(statements, apitest.Says(name, "root", long), apitest.Says("agent", name, "Note "+name, "root"))
	}
	s.Remember(statements...)

	hit := a.call("search", `{"query": "essay", "source_ids": ["n0"]}`).Hits[0]
	same(t, "hit's text", hit.Text, string([]rune(long)[:2000])+"…")
	same(t, "truncated", hit.Truncated, true)
	same(t, "sources shown and left out", []int{len(hit.Sources), hit.MoreSources}, []int{10, 50})

	why := a.call("explain", `{"id": "root"}`)
	same(t, "whole text", why.Text, long)
	same(t, "versions shown and the last", []int{len(why.History), why.History[9].Version}, []int{10, why.History[0].Version + 9})
	same(t, "children and descendants", []int{len(why.Lineage.Children), why.Lineage.Descendants}, []int{10, 60})

	gone := a.call("forget", `{"id": "root", "cascade": true}`)
	same(t, "ids shown and deleted", []int{len(gone.Deleted), gone.Counts.Deleted}, []int{50, 61})
}

func TestStdioOutlivesTheService(t *testing.T) {
	s, a := start(t, overStdio)
	s.Stop()
	a.refused("search", `{"query": "x"}`, "unavailable: the Stemma service did not answer")
}
