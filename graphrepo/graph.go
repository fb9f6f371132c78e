package graphrepo

import (
	"context"
	"errors"
	"time"

	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

// ErrTooFar means that a walk reaches more entities than it was allowed.
var ErrTooFar = errors.New("the walk reaches too many entities")

// GraphReader reads entities and relations. Keys are those of package
// knowledge. Only Assertions returns assertions that are not active.
type GraphReader interface {
	// Names returns the names and aliases that equal or start with a folded
	// string, and the own names of the entities with one of the ids.
	Names(ctx context.Context, ids, exact, prefixes []string) ([]knowledge.Name, error)
	// Entities lists them in the order of their creation. One that has been merged away is found as the one that stands for it.
	Entities(ctx context.Context, filter EntityFilter) ([]Listed, error)
	// Testimonies returns, for each entity, those of its own assertions and of
	// its relations'. The latter have no Meta, and equal ones may come as one.
	Testimonies(ctx context.Context, keys []string) (map[string][]knowledge.Testimony, error)
	// Relations returns those that have one of the ids or keys, each once.
	Relations(ctx context.Context, ids, keys []string) ([]Attested, error)
	// Edges is Relations without the testimonies.
	Edges(ctx context.Context, ids, keys []string) ([]knowledge.Edge, error)
	// Summaries returns those of the entities and relations that are held, with up to limit items in each list.
	Summaries(ctx context.Context, keys []string, limit int) (map[string]Summary, error)
	// Validities returns those of the relations that have been given one.
	Validities(ctx context.Context, keys []string) (map[string]memory.Validity, error)
	// Walk returns edges in the order of their serials, or ErrTooFar.
	Walk(ctx context.Context, walk Walk) ([]Attested, error)
	// Path returns the edges of a path with the fewest hops between two different entities, in order, or none.
	Path(ctx context.Context, path Path) ([]Attested, error)
	// Surroundings returns those of each entity. Where it has more than limit edges
	// or more than limit mentions, it has none of them.
	Surroundings(ctx context.Context, keys []string, limit int) (map[string]Surroundings, error)

	Assertions(ctx context.Context, selector Selector) ([]knowledge.Assertion, error)
	// Holds counts the active assertions that hold each entity or relation.
	Holds(ctx context.Context, keys []string) (map[string]int, error)
	// Census counts entities by type and relations by name, as they are spelt.
	Census(ctx context.Context) (types, rels map[string]int, err error)
	// HasAssertions reports whether there are any at all.
	HasAssertions(ctx context.Context) (bool, error)
}

// GraphWriter changes entities and relations, through their assertions.
type GraphWriter interface {
	// Assert stores assertions, whose memories must have been saved. It creates
	// those of their Subjects that don't exist.
	Assert(ctx context.Context, assertions []knowledge.Assertion) error
	// Unassert deletes assertions by Seq. Their subjects stay, for Release.
	Unassert(ctx context.Context, seqs []int64) error
	// CountWitnesses applies the changes that Assert and Unassert have made. It comes before Release.
	CountWitnesses(ctx context.Context, changes []WitnessChange) error
	// SetValidities sets those of the relations that exist.
	SetValidities(ctx context.Context, validities map[string]memory.Validity) error
	// SetMergedInto says, by key, which entity stands for each, or with "" that it stands for itself.
	SetMergedInto(ctx context.Context, into map[string]string) error
	// SetRelationSerials gives relations, by key, another place in lists.
	SetRelationSerials(ctx context.Context, serials map[string]int64) error
	// Release deletes those of the entities and relations that no active assertion holds.
	Release(ctx context.Context, keys []string) error
}

// EntityFilter selects a page of entities.
type EntityFilter struct {
	// Folded is what a name or an alias must equal if Exact, and otherwise contain while none equals it.
	Folded string
	Exact  bool
	// Kind is a knowledge.TypeKind, or "".
	Kind  string
	After int64
	Limit int
}

// Listed is an entity with its place in the order of creation.
type Listed struct {
	knowledge.Entity
	Serial int64
}

// Attested is an edge with the testimonies of its assertions.
type Attested struct {
	knowledge.Edge
	Testimonies []knowledge.Testimony
}

// EdgesOf leaves out the testimonies.
func EdgesOf(attested []Attested) []knowledge.Edge {
	return lists.Map(attested, func(e Attested) knowledge.Edge { return e.Edge })
}

// Walk selects the edges that can be followed from some entities, each once.
type Walk struct {
	From      []string
	Direction knowledge.Direction
	// Kinds are those of knowledge.RelKind to follow, or none for all.
	Kinds []string
	// Depth is the most hops, or 0 for any number.
	Depth int
	// MaxEntities bounds the entities whose edges are followed.
	MaxEntities int
	After       int64
	Limit       int
	// Bare leaves out the testimonies.
	Bare bool
	// Viewpoint selects the edges that count, or is nil for all.
	Viewpoint *memory.Viewpoint
}

// Path selects a path.
type Path struct {
	From, To  string
	Direction knowledge.Direction
	Kinds     []string
	MaxDepth  int
	// Bare leaves out the testimonies.
	Bare bool
	// Viewpoint selects the edges that count, or is nil for all.
	Viewpoint *memory.Viewpoint
}

// EdgeTimes is a Viewpoint as the conditions that a store puts on an edge. A nil one is not put.
type EdgeTimes struct {
	// CurrentAt asks that it is not Replaced and has not expired, ValidAt that a period covers the time, and BegunBy that its Since is no later.
	CurrentAt, ValidAt, BegunBy *time.Time
}

// TimesOf returns the conditions under which a viewpoint shows an edge.
func TimesOf(p *memory.Viewpoint) EdgeTimes {
	switch {
	case p == nil:
		return EdgeTimes{}
	case p.Outdated:
		return EdgeTimes{BegunBy: p.AsOf}
	case p.AsOf != nil:
		return EdgeTimes{ValidAt: p.AsOf}
	}
	return EdgeTimes{CurrentAt: &p.Now}
}

// Surroundings is what a search can reach from an entity.
type Surroundings struct {
	Edges []Neighbour
	// Mentions are the serials of the memories that assert the entity itself, once for each assertion.
	Mentions []int64
}

// Neighbour is an edge with the serials of the memories that assert it.
type Neighbour struct {
	knowledge.Edge
	Memories []int64
	Validity memory.Validity
}

// Selector selects assertions in exactly one of these ways.
type Selector struct {
	Seqs     []int64
	Memories []int64
	// Source selects those that it made outside any memory.
	Source string
	// Unattached selects those of these subjects that were made outside any memory.
	Unattached []string
	// Involving selects those of an entity or a relation, and of an entity's relations.
	Involving string
	// Speakers selects those of their statements.
	Speakers []knowledge.Speaker
	// Slots selects those in slots whose speakers are no memories.
	Slots []knowledge.Slot
	// Naming selects those that have one of these entities as an end.
	Naming []string
	// Merging selects the merges that have one of these entities as an end.
	Merging []string
	// Holding selects, for each of these subjects, the newest Limit active ones
	// that hold it and come before Before, unless that is 0. They have no order.
	Holding []string
	Before  int64
	// All selects them in the order of their Seq: those after After, and no more than Limit unless that is 0.
	All   bool
	After int64
	Limit int
}

// Subjects returns what Assert creates where it is missing, each once.
func Subjects(assertions []knowledge.Assertion) (entities []Listed, relations []knowledge.Edge) {
	seen := map[string]bool{}
	isFirst := func(key string) bool {
		was := seen[key]
		seen[key] = true
		return !was
	}
	for _, a := range assertions {
		if !a.Active {
			continue
		}
		for i, e := range a.Ends() {
			if isFirst(e.Key()) {
				// One assertion can create two entities, which must not share a serial. Any further end exists, or is merged away.
				entities = append(entities, Listed{e, 2*a.Seq + int64(i%2)})
			}
		}
		if a.IsRelation() && isFirst(a.Key()) {
			relations = append(relations, knowledge.Edge{Relation: a.Shown(), Serial: a.Seq})
		}
	}
	return entities, relations
}
