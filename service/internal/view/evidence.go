package view

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

const (
	// A subject's meta and aliases come from its newest assertions, up to longDescription
	// bytes of them. Once a reply holds replyDescriptions, that falls to shortDescription.
	longDescription   = 1 << 20
	shortDescription  = 1 << 10
	replyDescriptions = 16 << 20
	// crowdedPerRead is how many subjects' long lists one round trip fetches.
	crowdedPerRead = 16
)

// Evidence shows the entities and relations of one reply, within that reply's budget.
type Evidence struct {
	summaries map[string]graphrepo.Summary
	viewpoint memory.Viewpoint
	budget    evidenceBudget
	// merged spares a reply that repeats a subject from merging its descriptions again.
	merged map[descriptionsKey]knowledge.Evidence
}

type descriptionsKey struct {
	subject string
	newest  int
}

// evidenceBudget also counts the bytes of meta and aliases.
type evidenceBudget struct {
	Budget
	bytes int
}

func (b *evidenceBudget) allowsLongLists() bool {
	trial := b.Budget
	return trial.Allow(MaxList) == MaxList
}

// allowDescriptions returns how many of them the reply may merge. That includes the newest.
func (b *evidenceBudget) allowDescriptions(newestFirst []knowledge.Testimony) int {
	room := longDescription
	if b.bytes >= replyDescriptions {
		room = shortDescription
	}
	allowed := b.Allow(len(newestFirst))
	for i, t := range newestFirst[:allowed] {
		if room -= t.Size(); room < 0 && i > 0 {
			return i
		}
		b.bytes += t.Size()
	}
	return allowed
}

// ReadEvidence reads what a reply can show of some subjects, given in the reply's order.
// It reads short lists of all, and long ones only for as long as the budget would show them.
func ReadEvidence(ctx context.Context, r graphrepo.GraphReader, viewpoint memory.Viewpoint, keys []string) (*Evidence, error) {
	e := &Evidence{viewpoint: viewpoint, merged: map[descriptionsKey]knowledge.Evidence{}}
	if len(keys) == 0 {
		return e, nil
	}
	var err error
	// One more than is shown tells whether any are left out.
	if e.summaries, err = r.Summaries(ctx, lists.Distinct(keys), shortList+1); err != nil {
		return nil, err
	}
	var crowded []string
	seen := map[string]bool{}
	for _, key := range keys {
		if s := e.summaries[key]; !seen[key] && max(s.Sources.Count, s.Memories.Count, len(s.Descriptions), len(s.Merged)) > shortList {
			seen[key] = true
			crowded = append(crowded, key)
		}
	}

	var trial evidenceBudget
	for chunk := range slices.Chunk(crowded, crowdedPerRead) {
		if !trial.allowsLongLists() {
			break
		}
		long, err := r.Summaries(ctx, chunk, MaxList+1)
		if err != nil {
			return nil, err
		}
		for _, key := range chunk {
			s := long[key]
			trial.Allow(len(s.Sources.Latest))
			trial.Allow(len(s.Memories.Latest))
			// What can't be shown is let go, except for one that says so.
			s.Descriptions = slices.Clone(lists.First(s.Descriptions, trial.allowDescriptions(s.Descriptions)+1))
			if _, held := long[key]; held {
				e.summaries[key] = s
			}
		}
	}
	return e, nil
}

// Has reports whether a subject was still there when its evidence was read.
func (e *Evidence) Has(key string) bool {
	_, held := e.summaries[key]
	return held
}

// ids returns the newest that the budget allows, sorted.
func (e *Evidence) ids(w graphrepo.Witnesses) []string {
	shown, _ := Cap(&e.budget.Budget, w.Latest)
	ids := lists.Map(shown, func(w graphrepo.Witness) string { return w.ID })
	slices.Sort(ids)
	return ids
}

func (e *Evidence) witnessed(s graphrepo.Summary) api.Evidence {
	shown := api.Evidence{
		Meta: []byte("{}"), UpdatedAt: s.Last.At,
		Sources: e.ids(s.Sources), SourceCount: s.Sources.Count,
		Memories: e.ids(s.Memories), MemoryCount: s.Memories.Count,
	}
	shown.Truncated = len(shown.Sources) < shown.SourceCount || len(shown.Memories) < shown.MemoryCount
	return shown
}

func (e *Evidence) of(key string) (shown api.Evidence, aliases []string) {
	s := e.summaries[key]
	shown = e.witnessed(s)

	described := descriptionsKey{key, e.budget.allowDescriptions(s.Descriptions)}
	merged, known := e.merged[described]
	if !known {
		merged = knowledge.Merge(s.Descriptions[:described.newest])
		e.merged[described] = merged
	}
	shown.Meta = merged.Meta.JSON()
	aliases = merged.Aliases[len(merged.Aliases)-e.budget.Allow(len(merged.Aliases)):]
	shown.Truncated = shown.Truncated || described.newest < len(s.Descriptions) || len(aliases) < len(merged.Aliases)
	return shown, aliases
}

// Entity returns the reply for an entity.
func (e *Evidence) Entity(entity knowledge.Entity) api.Entity {
	shown, aliases := e.of(entity.Key())
	merged, truncated := Cap(&e.budget.Budget, e.summaries[entity.Key()].Merged)
	shown.Truncated = shown.Truncated || truncated
	return api.Entity{Node: Node(entity), Aliases: append([]string{}, aliases...), Evidence: shown, Merged: lists.Map(merged, Node)}
}

// Edge returns the reply for a stored relation.
func (e *Evidence) Edge(stored knowledge.Edge) api.Edge {
	key := stored.Key()
	shown, _ := e.of(key)
	s := e.summaries[key]
	return e.dated(edge(stored.Relation, s.Last.Weight, shown), s.Validity.Periods, e.viewpoint.Holds(s.Validity))
}

// dated gives an edge its status and its periods.
func (e *Evidence) dated(reply api.Edge, valid memory.Periods, holds bool) api.Edge {
	if !holds {
		reply.Status = "outdated"
	}
	shown, truncated := periods(&e.budget.Budget, valid)
	reply.Valid, reply.Truncated = shown, reply.Truncated || truncated
	return reply
}

// Edges returns the replies for a path, or false if one of its edges has gone since it was seen.
func (e *Evidence) Edges(path []knowledge.Edge) ([]api.Edge, bool) {
	if slices.ContainsFunc(path, func(stored knowledge.Edge) bool { return !e.Has(stored.Key()) }) {
		return nil, false
	}
	return lists.Map(path, e.Edge), true
}

// Size is the number of sources and memories that have been read for a subject.
func (e *Evidence) Size(key string) int {
	s := e.summaries[key]
	return len(s.Sources.Latest) + len(s.Memories.Latest)
}

// Inferred returns the reply for a relation that rests on the stored ones with these keys.
// It is credited to all who assert those, has the product of their weights, and holds while all of them do.
func (e *Evidence) Inferred(r knowledge.Relation, premises []string) api.Edge {
	joined := graphrepo.Summary{Last: knowledge.Testimony{Weight: 1}}
	var sources, memories witnessUnion
	valid, holds := memory.Periods{{}}, true
	for _, key := range premises {
		s := e.summaries[key]
		valid, holds = valid.Intersect(s.Validity.Periods), holds && e.viewpoint.Holds(s.Validity)
		joined.Last.Weight *= s.Last.Weight
		if s.Last.At.After(joined.Last.At) {
			joined.Last.At = s.Last.At
		}
		sources.add(s.Sources)
		memories.add(s.Memories)
	}
	joined.Sources, joined.Memories = sources.witnesses(), memories.witnesses()

	shown := e.witnessed(joined)
	shown.Truncated = shown.Truncated || sources.partial || memories.partial
	reply := e.dated(edge(r, joined.Last.Weight, shown), valid, holds)
	reply.Inferred = true
	return reply
}

// witnessUnion joins the witnesses of several subjects.
type witnessUnion struct {
	byID map[string]graphrepo.Witness
	// partial is true if some were not read. The count is then no less than atLeast, but may be more.
	partial bool
	atLeast int
}

func (u *witnessUnion) add(more graphrepo.Witnesses) {
	if u.byID == nil {
		u.byID = map[string]graphrepo.Witness{}
	}
	for _, w := range more.Latest {
		if w.Since >= u.byID[w.ID].Since {
			u.byID[w.ID] = w
		}
	}
	u.partial = u.partial || len(more.Latest) < more.Count
	u.atLeast = max(u.atLeast, more.Count)
}

func (u *witnessUnion) witnesses() graphrepo.Witnesses {
	latest := slices.SortedFunc(maps.Values(u.byID), func(a, b graphrepo.Witness) int { return cmp.Compare(b.Since, a.Since) })
	return graphrepo.Witnesses{Count: max(u.atLeast, len(latest)), Latest: latest}
}

// ReadEntities returns the replies for those of the entities that are still there.
func ReadEntities(ctx context.Context, r graphrepo.GraphReader, entities []knowledge.Entity) ([]api.Entity, error) {
	e, err := ReadEvidence(ctx, r, memory.Viewpoint{}, lists.Map(entities, knowledge.Entity.Key))
	if err != nil {
		return nil, err
	}
	held := slices.DeleteFunc(slices.Clone(entities), func(entity knowledge.Entity) bool { return !e.Has(entity.Key()) })
	return lists.Map(held, e.Entity), nil
}

// ReadEdges returns the replies for those of the edges that are still there.
func ReadEdges(ctx context.Context, r graphrepo.GraphReader, viewpoint memory.Viewpoint, edges []knowledge.Edge) ([]api.Edge, error) {
	e, err := ReadEvidence(ctx, r, viewpoint, lists.Map(edges, knowledge.Edge.Key))
	if err != nil {
		return nil, err
	}
	held := slices.DeleteFunc(slices.Clone(edges), func(stored knowledge.Edge) bool { return !e.Has(stored.Key()) })
	return lists.Map(held, e.Edge), nil
}
