package mcpapi_test

import (
	"fmt"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

func TestEmptyArgumentsWidenNoForgetting(t *testing.T) {
	s, a := start(t, overHTTP)
	s.Remember(apitest.Says("chat", "asthma", "Has asthma"), apitest.Says("chat", "tea", "Likes tea"))
	narrow := a.call("forget", `{"source_ids": "chat", "ids": "tea", "dry_run": true}`)
	same(t, "the narrow selection", narrow.Deleted, []string{"tea"})
	for arguments, want := range map[string]string{
		`{"id": "", "ids": [], "mentions": [""], "entity": "", "filter": "{}", "dry_run": true}`: "exactly one",
		`{"source_ids": "chat", "ids": [], "expect": ""}`:                                        "invalid: expect",
		`{"source_ids": "chat", "ids": [], "expect": "` + narrow.Plan + `"}`:                     "plan_changed: ",
		`{"source_id": "chat", "ids": []}`:                                                       "invalid: ids: is empty",
		`{"source_id": "chat", "mentions": ""}`:                                                  "invalid: mentions: is empty",
		`{"source_id": "chat", "filter": {"user_id": ""}}`:                                       "exactly one",
		`{"tags": ["a", ""], "dry_run": true}`:                                                   "invalid: ",
		`{"kinds": "note", "filter": {"user_id": null}, "dry_run": true}`:                        "invalid: ",
	} {
		a.refused("forget", arguments, want)
	}
	same(t, "an empty value in a filter", a.call("forget", `{"kinds": "note", "filter": {"user_id": ""}, "dry_run": true}`).Counts.Deleted, 0)
	same(t, "memories", s.Stats().Memories.Total, 2)

	whole := a.call("forget", `{"source_id": "chat", "ids": [], "dry_run": true}`)
	same(t, "with the plan", a.call("forget", fmt.Sprintf(`{"source_id": "chat", "ids": [], "expect": %q}`, whole.Plan)).Counts.Deleted, 2)
}

func TestReplacingASource(t *testing.T) {
	s, a := start(t, overHTTP)
	const readme = `{"text": "Build with make", "source_id": "README.md"}`
	a.call("remember", `{"text": "Build with ant", "source_id": "README.md"}`)
	a.call("forget", `{"source_id": "README.md"}`)
	a.call("forget", `{"source_id": "README.md", "replace": true, "dry_run": true}`)
	a.refused("remember", readme, "call forget with that source_id and replace: true")
	a.call("forget", `{"source_id": "README.md", "replace": true}`)
	second := a.call("remember", readme)

	same(t, "replaced in one call", a.call("forget", `{"source_id": "README.md", "replace": true}`).Deleted, []string{second.ID})
	a.call("remember", `{"text": "Build with go", "source_id": "README.md"}`)
	same(t, "memories", s.Stats().Memories.Total, 1)
	a.refused("forget", `{"id": "m", "replace": true}`, "invalid: replace")
}

func TestRemovingARelation(t *testing.T) {
	s, a := start(t, overHTTP)
	wrong := a.call("relate", `{"from": "Atlas", "rel": "uses", "to": "Java", "source_id": "wiki"}`).ID
	a.call("relate", `{"from": "Atlas", "rel": "uses", "to": "Go", "source_id": "wiki"}`)
	preview := a.call("forget", fmt.Sprintf(`{"relation_id": %q, "dry_run": true}`, wrong))
	a.refused("forget", fmt.Sprintf(`{"relation_id": %q, "cascade": true}`, wrong), "invalid: cascade")
	same(t, "relations after the preview", s.Stats().Graph.Edges, 2)

	gone := a.call("forget", fmt.Sprintf(`{"relation_id": %q, "expect": %q, "reason": "wrong"}`, wrong, preview.Plan))
	same(t, "the reason", apitest.Call[api.Receipt](s.Client, "GET", "receipts/"+gone.Receipt, nil).Reason, "wrong")
	same(t, "what stays", a.call("explore", `{"entity": "Atlas"}`).Edges, []edge{{"Atlas#concept", "uses", "Go#concept", []string{"wiki"}}})
}
