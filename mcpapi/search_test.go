package mcpapi_test

import "testing"

func TestAHitNamesItsRival(t *testing.T) {
	_, a := start(t, overHTTP)
	a.call("remember", `{"id": "npm", "text": "The project uses npm, not pnpm", "source_id": "chat", "claim": {"key": "manager", "value": "npm"}}`)
	same(t, "rival of an unopposed claim", a.call("search", `{"query": "pnpm"}`).Hits[0].Rival, nil)
	a.call("remember", `{"id": "pnpm", "text": "The project uses pnpm", "source_id": "lockfile", "source_type": "tool_output", "claim": {"key": "manager", "value": "pnpm"}}`)
	hits := a.call("search", `{"query": "pnpm"}`).Hits
	same(t, "hits", ids(hits), []string{"npm"})
	same(t, "rival", hits[0].Rival, &result{ID: "pnpm", Text: "The project uses pnpm", Status: "outranked"})
}

func TestRecalls(t *testing.T) {
	_, a := start(t, overHTTP)
	a.call("remember", `{"id": "seat", "text": "Prefers window seats"}`)
	same(t, "id of an unrecorded search", a.call("search", `{"query": "seats"}`).RecallID, "")
	searched := a.call("search", `{"query": "seats", "reference": "answer-17"}`).RecallID
	context := a.call("get_context", `{"query": "seats", "record": true}`).RecallID

	same(t, "by reference", a.call("list_recalls", `{"reference": "answer-17"}`).Recalls,
		[]result{{ID: searched, Reference: "answer-17", Hits: []result{{MemoryID: "seat", Version: 1}}}})
	same(t, "by memory", len(a.call("list_recalls", `{"memory_id": "seat"}`).Recalls), 2)
	a.call("forget", `{"id": "seat"}`)
	same(t, "after forgetting", a.call("list_recalls", `{"id": "`+context+`"}`).Recalls[0].Hits, []result{{Forgotten: true}})

	for range 9 {
		a.call("search", `{"query": "seats", "record": true}`)
	}
	all := a.call("list_recalls", `{}`)
	same(t, "ten, and more", len(all.Recalls) == 10 && all.Truncated, true)
}
