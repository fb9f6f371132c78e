package knowledge

import (
	"cmp"
	"errors"
	"slices"
)

// ErrTooMuch means that the rules imply more than one request may work out.
var ErrTooMuch = errors.New("too much to infer")

// maxInferenceSteps bounds the time and the memory of one Reasoner.
const maxInferenceSteps = 1_000_000

// Inferred is an edge that rules imply and that is not stored.
type Inferred struct {
	Relation
	Rule  string
	proof *proof
}

// Length is the number of edges in Via.
func (i Inferred) Length() int { return i.proof.length }

// Via returns the stored edges of the shortest proof, from source to target.
func (i Inferred) Via() []Edge { return i.proof.edges(nil) }

// proof is a stored edge, or a rule applied to two proofs.
type proof struct {
	edge          *Edge
	rule          string
	first, second *proof
	length        int

	speltKind, spelt string
}

func (p *proof) edges(list []Edge) []Edge {
	if p.edge != nil {
		return append(list, *p.edge)
	}
	return p.second.edges(p.first.edges(list))
}

// Premises returns the relation kinds that a proof of this kind can rest on, or
// with "" those of any kind. It returns none if no rule implies the kind.
func Premises(chains []Chain, kind string) []string {
	var kinds []string
	for size := -1; size < len(kinds); {
		size = len(kinds)
		for _, c := range chains {
			if kind == "" || c.Implies == kind || slices.Contains(kinds, c.Implies) {
				kinds = append(kinds, c.First, c.Second, c.Implies)
			}
		}
		slices.Sort(kinds)
		kinds = slices.Compact(kinds)
	}
	return kinds
}

// Reasoner finds the edges that leave an entity by inference, or those that
// arrive at it. It works out only what a question needs, and remembers it.
type Reasoner struct {
	chains   []Chain
	backward bool
	stored   map[goal][]*Edge
	tables   map[goal]*table
	queue    []func()
	steps    int
}

// goal asks where edges of a kind lead from an entity. An open goal leaves out
// the kind's transitivity: a closed one is a chain of open ones, which spares
// working out the whole closure of every entity on the way.
type goal struct {
	from   Entity
	kind   string
	closed bool
}

type table struct {
	proofs   map[Entity]*proof
	order    []Entity
	watchers []func(Entity, *proof)
}

// NewReasoner needs every edge with a kind among the Premises that can be
// reached, in the direction Out or In, from the entities that it is asked about.
func NewReasoner(chains []Chain, edges []Edge, direction Direction) *Reasoner {
	r := &Reasoner{chains: chains, backward: direction == In, stored: map[goal][]*Edge{}, tables: map[goal]*table{}}
	edges = slices.SortedFunc(slices.Values(edges), func(a, b Edge) int { return cmp.Compare(a.Serial, b.Serial) })
	for i := range edges {
		near, _ := r.ends(edges[i].Source, edges[i].Target)
		g := goal{from: near, kind: RelKind(edges[i].Rel)}
		r.stored[g] = append(r.stored[g], &edges[i])
	}
	return r
}

func (r *Reasoner) ends(a, b Entity) (Entity, Entity) {
	if r.backward {
		return b, a
	}
	return a, b
}

// From returns what is implied at an entity, of one kind or with "" of all.
func (r *Reasoner) From(entity Entity, kind string) ([]Inferred, error) {
	var inferred []Inferred
	var done []string
	for _, c := range r.chains {
		if kind != "" && c.Implies != kind || slices.Contains(done, c.Implies) {
			continue
		}
		done = append(done, c.Implies)
		t := r.table(goal{entity, c.Implies, true})
		for ; len(r.queue) > 0; r.queue = r.queue[1:] {
			if r.steps > maxInferenceSteps {
				return nil, ErrTooMuch
			}
			r.queue[0]()
		}
		for _, far := range t.order {
			if p := t.proofs[far]; p.edge == nil {
				source, target := r.ends(entity, far)
				inferred = append(inferred, Inferred{Relation{source, cmp.Or(p.spelling(c.Implies), c.Implies), target}, p.rule, p})
			}
		}
	}
	return inferred, nil
}

// spelling returns the name of the proof's first premise of a kind, or "". It
// keeps its last answer, since the proofs along a chain are nested in each other.
func (p *proof) spelling(kind string) string {
	if p.speltKind == kind {
		return p.spelt
	}
	p.speltKind, p.spelt = kind, ""
	if p.edge == nil {
		if p.spelt = p.first.spelling(kind); p.spelt == "" {
			p.spelt = p.second.spelling(kind)
		}
	} else if RelKind(p.edge.Rel) == kind {
		p.spelt = p.edge.Rel
	}
	return p.spelt
}

func (c Chain) transitive() bool { return c.First == c.Implies && c.Second == c.Implies }

func (r *Reasoner) table(g goal) *table {
	if t := r.tables[g]; t != nil {
		return t
	}
	t := &table{proofs: map[Entity]*proof{}}
	r.tables[g] = t
	r.later(func() {
		if g.closed {
			r.watch(goal{g.from, g.kind, false}, func(to Entity, p *proof) { r.learn(g, to, p) })
		}
		for _, e := range r.stored[g] {
			_, far := r.ends(e.Source, e.Target)
			r.learn(g, far, &proof{edge: e, length: 1})
		}
		for _, c := range r.chains {
			if c.Implies == g.kind && c.transitive() == g.closed {
				r.apply(g, c)
			}
		}
	})
	return t
}

func (r *Reasoner) apply(g goal, c Chain) {
	nearKind, farKind := c.First, c.Second
	if r.backward {
		nearKind, farKind = farKind, nearKind
	}
	r.watch(goal{g.from, nearKind, true}, func(middle Entity, near *proof) {
		r.watch(goal{middle, farKind, !c.transitive()}, func(to Entity, far *proof) {
			p := &proof{rule: c.Name, first: near, second: far, length: near.length + far.length}
			if r.backward {
				p.first, p.second = far, near
			}
			r.learn(g, to, p)
		})
	})
}

// watch calls do with each answer to a goal, and again when one gets a shorter proof.
func (r *Reasoner) watch(g goal, do func(Entity, *proof)) {
	t := r.table(g)
	t.watchers = append(t.watchers, do)
	for _, to := range t.order {
		r.later(func() { do(to, t.proofs[to]) })
	}
}

func (r *Reasoner) learn(g goal, to Entity, p *proof) {
	t := r.tables[g]
	known := t.proofs[to]
	if to == g.from || known != nil && known.length <= p.length {
		return
	}
	if t.proofs[to] = p; known == nil {
		t.order = append(t.order, to)
	}
	for _, do := range t.watchers {
		r.later(func() { do(to, p) })
	}
}

func (r *Reasoner) later(do func()) {
	r.steps++
	r.queue = append(r.queue, do)
}
