package neo4j

import (
	"cmp"
	"context"
	"maps"
	"math"

	"github.com/stemma-memory/stemma/cypher"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
)

func decodeAssertion(r row) knowledge.Assertion {
	p := asProperties(r[0])
	return knowledge.Assertion{
		Testimony: decodeTestimony(row{p["seq"], p["at"], p["source"], p["memory_id"], p["meta"], p["weight"], p["aliases"]}),
		Memory:    as[int64](p["memory"]), Statement: as[int64](p["statement"]), Active: p["ends"] == nil,
		Subject: decodeEdge(row{p["entity_type"], p["entity"], p["rel"], p["target_type"], p["target"], nil}).Relation,
		Said:    decodeEdge(row{p["said_entity_type"], p["said_entity"], nil, p["said_target_type"], p["said_target"], nil}).Relation,
		Merged:  decodeEdge(row{p["merged_entity_type"], p["merged_entity"], nil, p["merged_target_type"], p["merged_target"], nil}).Relation,
		Since:   asTime(p["since"]), Merge: p["merges"] != nil, Idle: as[bool](p["idle"]),
	}
}

func (s scope) assertionParams(a knowledge.Assertion) params {
	p := params{
		"ns": s.namespace, "seq": a.Seq, "at": a.At.UTC(),
		"source": orNull(a.Source), "memory_id": orNull(a.MemoryID), "memory": orNull(a.Memory), "statement": orNull(a.Statement),
		"meta": orNull(string(a.Meta)), "aliases": listOrNull(a.Aliases), "weight": orNull(a.Weight),
		"entity_type": a.Subject.Source.Type, "entity": a.Subject.Source.Name,
		"rel": orNull(a.Subject.Rel), "target_type": orNull(a.Subject.Target.Type), "target": orNull(a.Subject.Target.Name),
		"said_entity_type": orNull(a.Said.Source.Type), "said_entity": orNull(a.Said.Source.Name),
		"said_target_type": orNull(a.Said.Target.Type), "said_target": orNull(a.Said.Target.Name),
		"merged_entity_type": orNull(a.Merged.Source.Type), "merged_entity": orNull(a.Merged.Source.Name),
		"merged_target_type": orNull(a.Merged.Target.Type), "merged_target": orNull(a.Merged.Target.Name), "since": timeOrNull(a.Since), "idle": orNull(a.Idle),
	}
	maps.Copy(p, lookupProperties(a))
	ends := column(a.Ends(), knowledge.Entity.Key)
	if !a.Active {
		p["ends"] = ends
		return params{"properties": withoutNulls(p), "about": []string{}, "aliases": []string{}}
	}
	return params{"properties": withoutNulls(p), "about": ends, "aliases": a.FoldedAliases()}
}

func (s scope) Assertions(ctx context.Context, by graphrepo.Selector) ([]knowledge.Assertion, error) {
	name, p := "assertion/by_seq", params{"seqs": by.Seqs}
	switch {
	case by.Memories != nil:
		name, p = "assertion/of_memories", params{"serials": by.Memories}
	case by.Source != "":
		name, p = "assertion/of_source", params{"source": by.Source}
	case by.Unattached != nil:
		name, p = "assertion/unattached", params{"keys": by.Unattached}
	case by.Involving != "":
		name, p = "assertion/involving", params{"key": by.Involving}
	case by.Speakers != nil:
		name, p = "assertion/of_statements", params{"statements": column(by.Speakers, func(s knowledge.Speaker) []int64 { return []int64{s.Memory, s.Statement} })}
	case by.Slots != nil:
		name, p = "assertion/in_slots", params{"slots": column(by.Slots, func(s knowledge.Slot) []string { return []string{s.Subject, s.Source} })}
	case by.Naming != nil:
		name, p = "assertion/naming", params{"keys": by.Naming}
	case by.Merging != nil:
		name, p = "assertion/merging", params{"keys": by.Merging}
	case by.Holding != nil:
		name, p = "evidence/holding", params{"keys": by.Holding, "before": cmp.Or(by.Before, math.MaxInt64), "limit": by.Limit}
	case by.All:
		name, p = "assertion/all", params{"after": by.After, "limit": cmp.Or(by.Limit, math.MaxInt32)}
	}
	return collect(ctx, s, name, p, decodeAssertion)
}

func (s scope) HasAssertions(ctx context.Context) (bool, error) {
	found, err := optional(ctx, s, "assertion/all", params{"after": 0, "limit": 1}, decodeAssertion)
	return found != nil, err
}

func (s scope) Holds(ctx context.Context, keys []string) (map[string]int, error) {
	holds := map[string]int{}
	return holds, each(ctx, s, cypher.Get("graph/holds"), params{"keys": keys}, func(r row) { holds[first[string](r)] = asInt(r[1]) })
}

func (s scope) Assert(ctx context.Context, assertions []knowledge.Assertion) error {
	newEntities, newRelations := graphrepo.Subjects(assertions)
	entities := column(newEntities, func(e graphrepo.Listed) params {
		return params{
			"key": e.Key(), "id": e.ID(), "serial": e.Serial,
			"type": e.Type, "kind": knowledge.TypeKind(e.Type), "name": e.Name, "folded": text.Fold(e.Name),
		}
	})
	if err := exec(ctx, s, "graph/create_entities", params{"entities": entities}); err != nil {
		return err
	}
	if len(newRelations) > 0 {
		relations := column(newRelations, func(e knowledge.Edge) params {
			return params{"from": e.Source.Key(), "to": e.Target.Key(), "properties": params{
				"ns": s.namespace, "key": e.Key(), "id": e.ID(), "serial": e.Serial, "name": e.Rel, "kind": knowledge.RelKind(e.Rel),
			}}
		})
		if err := exec(ctx, s, "graph/create_relations", params{"relations": relations}); err != nil {
			return err
		}
	}
	return exec(ctx, s, "assertion/create", params{"assertions": column(assertions, s.assertionParams)})
}

func (s scope) Unassert(ctx context.Context, seqs []int64) error {
	return exec(ctx, s, "assertion/delete", params{"seqs": seqs})
}

func (s scope) Release(ctx context.Context, keys []string) error {
	return exec(ctx, s, "graph/release", params{"keys": keys})
}

func (s scope) SetMergedInto(ctx context.Context, into map[string]string) error {
	entities := make([]row, 0, len(into))
	for key, other := range into {
		entities = append(entities, row{key, orNull(other)})
	}
	return exec(ctx, s, "graph/set_merged_into", params{"entities": entities})
}

func (s scope) SetRelationSerials(ctx context.Context, serials map[string]int64) error {
	relations := make([]row, 0, len(serials))
	for key, serial := range serials {
		relations = append(relations, row{key, serial})
	}
	return exec(ctx, s, "graph/set_serials", params{"relations": relations})
}

func (s scope) Extend(ctx context.Context, last int64) error {
	return exec(ctx, s, "namespace/extend", params{"last": last})
}
