package knowledge

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func numbered(i int) Entity { return Entity{Concept, fmt.Sprint(i)} }

func transitivity(kind string) Chain { return Chain{kind + "_transitive", kind, kind, kind} }

func ofKind(r Relation) Relation { return Relation{r.Source, RelKind(r.Rel), r.Target} }

// fixpoint tries every rule on every pair of facts until nothing changes. It
// returns the fewest stored edges that prove each fact. A loop is never a fact.
func fixpoint(chains []Chain, edges []Edge) map[Relation]int {
	lengths := map[Relation]int{}
	for _, e := range edges {
		if e.Source != e.Target {
			lengths[ofKind(e.Relation)] = 1
		}
	}
	for before := map[Relation]int(nil); !maps.Equal(before, lengths); {
		before = maps.Clone(lengths)
		for a, m := range before {
			for b, n := range before {
				for _, c := range chains {
					if a.Target != b.Source || a.Source == b.Target || a.Rel != c.First || b.Rel != c.Second {
						continue
					}
					if fact := (Relation{a.Source, c.Implies, b.Target}); lengths[fact] == 0 || m+n < lengths[fact] {
						lengths[fact] = m + n
					}
				}
			}
		}
	}
	return lengths
}

// proves reports whether rules reduce a path to one edge of a kind, with a rule of that name last unless it is "".
func proves(chains []Chain, path []Edge, kind, rule string) bool {
	if len(path) == 1 {
		return RelKind(path[0].Rel) == kind
	}
	for _, c := range chains {
		for i := 1; i < len(path) && c.Implies == kind && (rule == "" || rule == c.Name); i++ {
			if path[i-1].Target == path[i].Source && proves(chains, path[:i], c.First, "") && proves(chains, path[i:], c.Second, "") {
				return true
			}
		}
	}
	return false
}

var drawnKinds = []string{"uses", "contains", "works_on"}

func drawWorld(random *rand.Rand, size int) (chains []Chain, edges []Edge) {
	kind := func() string { return drawnKinds[random.IntN(len(drawnKinds))] }
	for i := range 1 + random.IntN(4) {
		if random.IntN(3) == 0 {
			chains = append(chains, transitivity(kind()))
		} else {
			chains = append(chains, Chain{fmt.Sprint("rule", i), kind(), kind(), kind()})
		}
	}
	stored := map[Relation]bool{}
	for i := range 2 * size {
		r := Relation{numbered(random.IntN(size)), []string{kind(), kind(), "使用"}[random.IntN(3)], numbered(random.IntN(size))}
		if !stored[ofKind(r)] {
			stored[ofKind(r)], edges = true, append(edges, Edge{r, int64(i)})
		}
	}
	return chains, edges
}

func TestTheReasonerAgreesWithANaiveFixpoint(t *testing.T) {
	longest := 0
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 0))
		size := 3 + random.IntN(5)
		chains, edges := drawWorld(random, size)
		all := fixpoint(chains, edges)

		for _, kind := range append([]string{""}, drawnKinds...) {
			want := maps.Clone(all)
			maps.DeleteFunc(want, func(fact Relation, length int) bool { return length == 1 || kind != "" && fact.Rel != kind })
			premises := slices.DeleteFunc(slices.Clone(edges), func(e Edge) bool { return !slices.Contains(Premises(chains, kind), RelKind(e.Rel)) })

			for _, direction := range []Direction{Out, In} {
				reasoner, got := NewReasoner(chains, premises, direction), map[Relation]int{}
				for _, i := range random.Perm(size) {
					inferred, err := reasoner.From(numbered(i), kind)
					if err != nil {
						t.Fatal(err)
					}
					for _, e := range inferred {
						fact, via := ofKind(e.Relation), e.Via()
						near := map[Direction]Entity{Out: e.Source, In: e.Target}[direction]
						if got[fact] != 0 || near != numbered(i) {
							t.Fatalf("seed %d, %s at %d: %v is repeated or belongs elsewhere", seed, direction, i, fact)
						}
						if via[0].Source != e.Source || via[len(via)-1].Target != e.Target || !proves(chains, via, fact.Rel, e.Rule) ||
							slices.ContainsFunc(via, func(premise Edge) bool { return !slices.Contains(edges, premise) }) {
							t.Fatalf("seed %d, %s: %v does not prove %v by %s", seed, direction, via, fact, e.Rule)
						}
						got[fact], longest = len(via), max(longest, len(via))
					}
				}
				if !maps.Equal(got, want) {
					t.Fatalf("seed %d, %s, kind %q, with %v on %v:\ngot  %v\nwant %v", seed, direction, kind, chains, edges, got, want)
				}
			}
		}
	}
	if longest < 5 {
		t.Errorf("the longest proof has %d edges, which shows too little", longest)
	}
}

func TestAnInferredEdgeIsSpeltLikeItsFirstPremiseOfThatKind(t *testing.T) {
	edges := []Edge{{Relation{numbered(0), "参与", numbered(1)}, 1}, {Relation{numbered(1), "使用", numbered(2)}, 2}}
	for implies, want := range map[string]string{"uses": "使用", "depends_on": "depends_on"} {
		inferred, err := NewReasoner([]Chain{{"rule", "works_on", "uses", implies}}, edges, Out).From(numbered(0), "")
		if err != nil || len(inferred) != 1 || inferred[0].Rel != want {
			t.Errorf("got %v, %v; want one edge called %s", inferred, err, want)
		}
	}
}

// The closure of the whole chain has two million edges, which is more than a Reasoner may work out.
func TestTheReasonerWorksOutOnlyWhatIsAsked(t *testing.T) {
	const length = 2000
	var edges []Edge
	for i := range length {
		edges = append(edges, Edge{Relation{numbered(i), "contains", numbered(i + 1)}, int64(i)})
	}
	reasoner := NewReasoner([]Chain{transitivity("contains")}, edges, Out)
	inferred, err := reasoner.From(numbered(0), "")
	if err != nil || len(inferred) != length-1 {
		t.Fatalf("got %d edges and %v, want %d", len(inferred), err, length-1)
	}
	for i := 1; i < length && err == nil; i++ {
		_, err = reasoner.From(numbered(i), "")
	}
	if !errors.Is(err, ErrTooMuch) {
		t.Errorf("asking for the whole closure returned %v, want ErrTooMuch", err)
	}
}
