package mcpapi_test

import "testing"

func TestAnUnknownNameGetsNearOnes(t *testing.T) {
	_, a := start(t, overHTTP)
	a.call("relate", `{"from": "Alice Chen#person", "rel": "works_on", "to": "Atlas#project"}`)
	a.call("relate", `{"from": "张伟#person", "rel": "uses", "to": "PostgreSQL#technology"}`)
	for name, want := range map[string]string{
		"alice": "Alice Chen#person", "Altas": "Atlas#project", "Atlas#person": "Atlas#project", "the Atlas project": "Atlas#project",
		"Postgres": "PostgreSQL#technology", "小张": "张伟#person",
	} {
		a.refused("explore", `{"entity": "`+name+`"}`, `not_found: entity: there is no entity "`+name+`"; near names: `+want)
	}
	a.refused("explore", `{"entity": "Zebra"}`, "no name is near it")
	a.refused("find_path", `{"from": "Atlas", "to": "Postgres"}`, `to: there is no entity "Postgres"; near names: PostgreSQL`)
	a.refused("find_path", `{"from": "Postgres", "to": "Atlas"}`, `from: there is no entity "Postgres"; near names: PostgreSQL`)
	a.refused("merge_entities", `{"entity": "Atlas", "into": "Postgres"}`, "near names: PostgreSQL")
	a.refused("forget", `{"entity": "Alice", "dry_run": true}`, "near names: Alice Chen")
}

func TestMergingAndUndoingIt(t *testing.T) {
	_, a := start(t, overHTTP)
	a.call("relate", `{"from": "Carol#person", "rel": "uses", "to": "Go"}`)
	a.call("relate", `{"from": "Carol Smith#person", "rel": "works_on", "to": "Atlas"}`)
	same(t, "candidates", a.call("explore", `{"entity": "Carol", "similar": true}`).Similar, []string{"Carol Smith#person"})
	for range 2 {
		merged := a.call("merge_entities", `{"entity": "Carol", "into": "Carol Smith", "source_id": "chat"}`)
		same(t, "merged", merged, result{Entity: "Carol Smith#person", Merged: []string{"Carol#person"}})
	}
	both := a.call("explore", `{"entity": "Carol", "similar": true}`)
	same(t, "relations, merged and similar", []int{len(both.Edges), len(both.Merged), len(both.Similar)}, []int{2, 1, 0})

	a.refused("merge_entities", `{"entity": "Carol"}`, "invalid: into")
	a.refused("merge_entities", `{"entity": "Carol Smith", "undo": true}`, "has not been merged away")
	same(t, "parted", a.call("merge_entities", `{"entity": "carol", "undo": true}`), result{Entity: "Carol#person"})
	same(t, "its own relations", len(a.call("explore", `{"entity": "Carol"}`).Edges), 1)
}

func TestExploringThePast(t *testing.T) {
	_, a := start(t, overHTTP)
	a.call("add_messages", `{"conversation_id": "c", "user": "Emma", "messages": [
		{"role": "user", "content": "I live in Lisbon", "at": "2025-01-01"}, {"role": "user", "content": "I live in Berlin", "at": "2025-06-01"}]}`)
	now, then := a.call("explore", `{"entity": "Emma"}`).Edges, a.call("explore", `{"entity": "Emma", "as_of": "2025-03-01 12:00"}`).Edges
	same(t, "homes", []string{then[0].To[:6], now[0].To[:6]}, []string{"Lisbon", "Berlin"})
	same(t, "with the outdated", len(a.call("explore", `{"entity": "Emma", "include_outdated": true}`).Edges), 2)
}
