package service

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/knowledge/rules"
	"github.com/stemma-memory/stemma/memory"
)

// Relate asserts entities and relations outside any memory.
type Relate struct {
	ledger *ledger
	rules  *rules.Rules
}

// spoken is a fact with its source, or "".
type spoken struct {
	fact
	by string
}

func speak(field string, f fact, err error, s api.Speaker) (spoken, error) {
	return spoken{f, or(s.SourceID, "")}, cmp.Or(err, checkOptional(field+"source_id", s.SourceID, text.CheckID))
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
func (r *Relate) Entity(ctx context.Context, namespace string, e api.EntityAssertion) (api.Entity, bool, error) {
	s, err := spokenEntity("", e)
	result, created, err := r.assert(ctx, namespace, []spoken{s}, err)
	if err != nil {
		return api.Entity{}, false, err
	}
	return result.Entities[0], created, nil
}

// Relation asserts a relation, and reports whether that created it.
func (r *Relate) Relation(ctx context.Context, namespace string, relation api.RelationAssertion) (api.Edge, bool, error) {
	s, err := spokenRelation("", relation)
	result, created, err := r.assert(ctx, namespace, []spoken{s}, err)
	if err != nil {
		return api.Edge{}, false, err
	}
	return result.Relations[0], created, nil
}

// Entities asserts all of them or none.
func (r *Relate) Entities(ctx context.Context, namespace string, b api.EntityBatch) (api.Items[api.Entity], error) {
	list, err := parseEach("entities", b.Entities, spokenEntity)
	result, _, err := r.assert(ctx, namespace, list, err)
	return api.Items[api.Entity]{Items: result.Entities}, err
}

// Relations asserts all of them or none, in order.
func (r *Relate) Relations(ctx context.Context, namespace string, b api.RelationBatch) (api.Items[api.Edge], error) {
	list, err := parseEach("relations", b.Relations, spokenRelation)
	result, _, err := r.assert(ctx, namespace, list, err)
	return api.Items[api.Edge]{Items: result.Relations}, err
}

// CompoundSkill records a skill with its trigger, its projects and the decisions that it led to.
func (r *Relate) CompoundSkill(ctx context.Context, namespace string, s api.SkillCompounding) (api.Facts, error) {
	err := cmp.Or(
		text.CheckName("skill_name", s.SkillName), checkFilter("trigger", s.Trigger, text.CheckName),
		text.CheckEach("projects", s.Projects, text.CheckName), text.CheckEach("decisions", s.Decisions, text.CheckName),
		checkOptional("source_id", s.SourceID, text.CheckID))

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
	result, _, err := r.assert(ctx, namespace, mapped(list, func(f fact) spoken { return spoken{f, or(s.SourceID, "")} }), err)
	return result, err
}

// assert writes facts unless checking them gave a refusal. It returns each
// one's subject as it then is, and for a single fact whether that is new.
func (r *Relate) assert(ctx context.Context, namespace string, list []spoken, refusal error) (result api.Facts, created bool, err error) {
	if refusal != nil {
		return result, false, refusal
	}
	_, err = r.ledger.write(ctx, namespace, func(c *change) error {
		assertions, err := resolveSpoken(ctx, c, list)
		if err != nil {
			return err
		}
		keys := mapped(assertions, func(a knowledge.Assertion) string { return a.Key() })
		if len(keys) == 1 {
			holds, err := c.Holds(ctx, keys)
			if created = holds[keys[0]] == 0; err != nil {
				return err
			}
		}
		sheet := newFactsheet(c)
		if err := sheet.load(ctx, graphrepo.Selector{Unattached: distinct(keys)}); err != nil {
			return err
		}
		for i, s := range list {
			sheet.assert(speaker{source: s.by}, assertions[i:i+1])
		}
		if err := sheet.save(ctx); err != nil {
			return err
		}
		result, err = readSubjects(ctx, c, assertions)
		return err
	})
	return result, created, err
}

func resolveSpoken(ctx context.Context, c *change, list []spoken) ([]knowledge.Assertion, error) {
	if sources := slices.DeleteFunc(distinct(mapped(list, func(s spoken) string { return s.by })), func(s string) bool { return s == "" }); len(sources) > 0 {
		revoked, err := c.Revoked(ctx, sources)
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(list, func(s spoken) bool { return slices.Contains(revoked, s.by) }); i >= 0 {
			return nil, problem.Within(list[i].field, errRevoked(list[i].by))
		}
	}
	all := facts{list: mapped(list, func(s spoken) fact { return s.fact })}
	var names lookup
	names.facts(all)
	catalog, err := names.catalog(ctx, c)
	if err != nil {
		return nil, err
	}
	return resolve(catalog, nil, all)
}

// readSubjects returns the subject of each assertion with all its evidence.
func readSubjects(ctx context.Context, r graphrepo.GraphReader, assertions []knowledge.Assertion) (result api.Facts, err error) {
	var entities []knowledge.Entity
	var keys []string
	for _, a := range assertions {
		if a.IsRelation() {
			keys = append(keys, a.Key())
		} else {
			entities = append(entities, a.Subject.Source)
		}
	}
	if result.Entities, err = presentEntities(ctx, r, entities); err != nil {
		return result, err
	}
	edges, err := edgesByKey(ctx, r, keys)
	result.Relations = mapped(keys, func(key string) api.Edge { return edges[key] })
	return result, err
}

// Extract returns what a memory with this text and extract set would assert. It stores nothing.
func (r *Relate) Extract(ctx context.Context, namespace string, e api.Extraction) (api.Facts, error) {
	result := api.Facts{Entities: []api.Entity{}, Relations: []api.Edge{}}
	now := r.ledger.now().UTC()
	origin, err := parseOrigin(api.Origin{ObservedAt: e.ObservedAt}, now)
	if err := cmp.Or(text.Check("text", e.Text, text.MaxText), err); err != nil {
		return result, err
	}
	record, err := r.ledger.read(ctx, namespace)
	if err != nil {
		return result, err
	}
	f := facts{text: e.Text, observed: or(origin.ObservedAt, now)}
	var names lookup
	names.facts(f)
	catalog, err := names.catalog(ctx, record)
	if err != nil {
		return result, err
	}
	assertions, err := resolve(catalog, r.rules, f)
	if err == nil {
		err = respell(ctx, record, assertions)
	}
	for _, a := range assertions {
		if a.At = now; a.IsRelation() {
			result.Relations = append(result.Relations, presentEdge(a.Subject, knowledge.Merge([]knowledge.Testimony{a.Testimony})))
		} else {
			result.Entities = append(result.Entities, presentEntity(a.Subject.Source, []knowledge.Testimony{a.Testimony}))
		}
	}
	return result, err
}
