package write

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/fair"
	"github.com/stemma-memory/stemma/internal/fields"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/ptr"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/knowledge/rules"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/view"
)

// Graph asserts entities and relations outside any memory.
type Graph struct {
	store *record.Store
	rules *rules.Rules
}

// NewGraph returns a writer that extracts by some rules.
func NewGraph(store *record.Store, extractor *rules.Rules) *Graph {
	return &Graph{store: store, rules: extractor}
}

// spoken is a fact with its source, or "".
type spoken struct {
	fact
	by string
}

func speak(field string, f fact, err error, s api.Speaker) (spoken, error) {
	return spoken{f, ptr.Or(s.SourceID, "")}, cmp.Or(err, text.CheckOptional(field+"source_id", s.SourceID, text.CheckID))
}

func spokenEntity(field string, e api.EntityAssertion) (spoken, error) {
	f, err := entityFact(field, e.EntityFact)
	return speak(field, f, err, e.Speaker)
}

func spokenRelation(field string, r api.RelationAssertion) (spoken, error) {
	f, err := relationFact(field, r.RelationFact)
	return speak(field, f, err, r.Speaker)
}

// Entity asserts an entity, and reports whether that created it.
func (g *Graph) Entity(ctx context.Context, namespace string, e api.EntityAssertion) (api.Entity, bool, error) {
	s, err := spokenEntity("", e)
	result, created, err := g.assert(ctx, namespace, []spoken{s}, err)
	if err != nil {
		return api.Entity{}, false, err
	}
	return result.Entities[0], created, nil
}

// Relation asserts a relation, and reports whether that created it.
func (g *Graph) Relation(ctx context.Context, namespace string, relation api.RelationAssertion) (api.Edge, bool, error) {
	s, err := spokenRelation("", relation)
	result, created, err := g.assert(ctx, namespace, []spoken{s}, err)
	if err != nil {
		return api.Edge{}, false, err
	}
	return result.Relations[0], created, nil
}

// Entities asserts all of them or none.
func (g *Graph) Entities(ctx context.Context, namespace string, b api.EntityBatch) (api.Items[api.Entity], error) {
	list, err := fields.ParseEach("entities", b.Entities, spokenEntity)
	result, _, err := g.assert(ctx, namespace, list, err)
	return api.Items[api.Entity]{Items: result.Entities}, err
}

// Relations asserts all of them or none, in order.
func (g *Graph) Relations(ctx context.Context, namespace string, b api.RelationBatch) (api.Items[api.Edge], error) {
	list, err := fields.ParseEach("relations", b.Relations, spokenRelation)
	result, _, err := g.assert(ctx, namespace, list, err)
	return api.Items[api.Edge]{Items: result.Relations}, err
}

// CompoundSkill records a skill with its trigger, its projects and the decisions that it led to.
func (g *Graph) CompoundSkill(ctx context.Context, namespace string, s api.SkillCompounding) (api.Facts, error) {
	err := cmp.Or(
		text.CheckName("skill_name", s.SkillName), text.CheckUnlessEmpty("trigger", s.Trigger, text.CheckName),
		text.CheckEach("projects", s.Projects, text.CheckName), text.CheckEach("decisions", s.Decisions, text.CheckName),
		text.CheckOptional("source_id", s.SourceID, text.CheckID))

	skill := knowledge.Entity{Type: "skill", Name: s.SkillName}
	list := []fact{literalEntity(skill)}
	for _, name := range text.Distinct(s.Projects) {
		project := knowledge.Entity{Type: "project", Name: name}
		list = append(list, literalEntity(project), literalRelation(knowledge.Relation{Source: skill, Rel: "用于", Target: project}))
	}
	for _, name := range text.Distinct(s.Decisions) {
		decision := knowledge.Entity{Type: "decision", Name: name}
		list = append(list, literalEntity(decision), literalRelation(knowledge.Relation{Source: skill, Rel: "导致", Target: decision}))
	}
	if s.Trigger != "" {
		meta, _ := json.Marshal(map[string]string{"trigger": s.Trigger}) // Strings always encode.
		list[0].Meta = memory.Metadata(meta)
		trigger := knowledge.Entity{Type: knowledge.Concept, Name: s.Trigger}
		list = append(list, literalEntity(trigger), literalRelation(knowledge.Relation{Source: trigger, Rel: "触发", Target: skill}))
	}
	result, _, err := g.assert(ctx, namespace, lists.Map(list, func(f fact) spoken { return spoken{f, ptr.Or(s.SourceID, "")} }), err)
	return result, err
}

// assert writes facts unless checking them gave a refusal. It returns each
// one's subject as it then is, and for a single fact whether that is new.
func (g *Graph) assert(ctx context.Context, namespace string, list []spoken, refusal error) (result api.Facts, created bool, err error) {
	if refusal != nil {
		return result, false, refusal
	}
	_, err = g.store.Write(ctx, namespace, func(tx *record.Tx) error {
		assertions, err := resolveSpoken(ctx, tx, list)
		if err != nil {
			return err
		}
		if err := record.Place(ctx, tx, assertions); err != nil {
			return err
		}
		if len(assertions) == 1 {
			known, err := tx.Assertions(ctx, graphrepo.Selector{Holding: []string{assertions[0].Key()}, Limit: 1})
			if err != nil {
				return err
			}
			created = len(known) == 0
		}
		slots := map[knowledge.Slot]bool{}
		for i, s := range list {
			slots[knowledge.Slot{Speaker: knowledge.Speaker{Source: s.by}, Subject: assertions[i].Key()}] = true
		}
		batch := record.NewAssertionBatch(tx)
		if err := batch.Load(ctx, graphrepo.Selector{Slots: slices.Collect(maps.Keys(slots))}); err != nil {
			return err
		}
		for i, s := range list {
			batch.Assert(knowledge.Speaker{Source: s.by}, "", assertions[i:i+1])
		}
		if err := batch.Save(ctx); err != nil {
			return err
		}
		result, err = readSubjects(ctx, tx, assertions)
		return err
	})
	return result, created, err
}

func resolveSpoken(ctx context.Context, tx *record.Tx, list []spoken) ([]knowledge.Assertion, error) {
	if sources := slices.DeleteFunc(lists.Distinct(lists.Map(list, func(s spoken) string { return s.by })), func(s string) bool { return s == "" }); len(sources) > 0 {
		revoked, err := tx.Revoked(ctx, sources)
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(list, func(s spoken) bool { return slices.Contains(revoked, s.by) }); i >= 0 {
			return nil, problem.Within(list[i].field, errRevoked(list[i].by))
		}
	}
	all := facts{list: lists.Map(list, func(s spoken) fact { return s.fact })}
	var names record.NameLookup
	all.addNamesTo(&names)
	catalog, err := names.Catalog(ctx, tx)
	if err != nil {
		return nil, err
	}
	return resolve(catalog, nil, all)
}

// readSubjects returns the subject of each assertion with its evidence.
func readSubjects(ctx context.Context, r *record.Tx, assertions []knowledge.Assertion) (api.Facts, error) {
	result := api.Facts{Entities: []api.Entity{}, Relations: []api.Edge{}}
	edges, err := record.EdgesOf(ctx, r, assertions)
	if err != nil {
		return result, err
	}
	evidence, err := view.ReadEvidence(ctx, r, memory.Viewpoint{Now: r.Now}, lists.Map(assertions, func(a knowledge.Assertion) string { return a.Key() }))
	if err != nil {
		return result, err
	}
	for _, a := range assertions {
		if a.IsRelation() {
			result.Relations = append(result.Relations, evidence.Edge(edges[a.Key()]))
		} else {
			result.Entities = append(result.Entities, evidence.Entity(a.Shown().Source))
		}
	}
	return result, nil
}

// Extract returns what a memory with this text and extract set would assert. It stores nothing.
func (g *Graph) Extract(ctx context.Context, namespace string, e api.Extraction) (api.Facts, error) {
	result := api.Facts{Entities: []api.Entity{}, Relations: []api.Edge{}}
	now := g.store.Now().UTC()
	origin, err := fields.ParseOrigin(api.Origin{ObservedAt: e.ObservedAt}, now)
	if err := cmp.Or(text.Check("text", e.Text, text.MaxText), err); err != nil {
		return result, err
	}
	reader, err := g.store.Read(ctx, namespace)
	if err != nil {
		return result, err
	}
	f := facts{text: e.Text, observed: ptr.Or(origin.ObservedAt, now)}
	var names record.NameLookup
	if err := fair.Compute(ctx, func() { f.addNamesTo(&names) }); err != nil {
		return result, err
	}
	catalog, err := names.Catalog(ctx, reader)
	if err != nil {
		return result, err
	}
	var assertions []knowledge.Assertion
	if err := fair.Compute(ctx, func() { assertions, err = resolve(catalog, g.rules, f) }); err != nil {
		return result, err
	}
	if err == nil {
		err = record.Place(ctx, reader, assertions)
	}
	if err == nil {
		err = record.Respell(ctx, reader, assertions)
	}
	for i := range assertions {
		assertions[i].At = now
	}
	return view.Unstored(assertions), err
}
