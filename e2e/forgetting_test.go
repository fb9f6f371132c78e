package e2e

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

func views(c apitest.Client) (all []view) {
	for _, m := range apitest.All[api.Memory](c, "memories") {
		all = append(all, viewOf(m))
	}
	return all
}

func TestRandomOperationsAgreeWithTheModel(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s, runs := apitest.Start(t, stores), 0
		check(t, 15, func(t *rapid.T) {
			c, m := fresh(t, s, &runs), &model{revoked: map[string]bool{}}
			for range rapid.IntRange(20, 60).Draw(t, "operations") {
				op := drawOperation(t, idsOf(m.all))
				if len(m.live()) > 1 && oneIn(t, "selects", 6) {
					op = m.drawSelection(t)
				}
				reply := op.send(c, &s.Clock)
				m.now = s.Clock.Now()
				code := ""
				if reply.Status >= 300 {
					code = apitest.Decode[api.Problem](t, reply).Code
				}
				before := m.graph()
				equal(t, "the refusal", code, m.follow(t, op, reply))
				if receipt := apitest.Decode[struct {
					DryRun bool `json:"dry_run"`
					Counts *api.Counts
				}](t, reply); receipt.Counts != nil && !receipt.DryRun {
					equal(t, "the entities and relations on the receipt", [2]int{receipt.Counts.Entities, receipt.Counts.Relations}, gone(before, m.graph()))
				}
				if oneIn(t, "look at the graph", 4) {
					equal(t, "the graph", graphOf(c), m.graph())
				}

				got := views(c)
				var want []view
				for i, it := range m.live() {
					if want = append(want, m.view(it)); it.retracted && i < len(got) {
						want[i].Stale = got[i].Stale
					}
				}
				equal(t, "the memories", got, want)
				if len(want) > 0 && oneIn(t, "finds", 2) {
					m.checkFinding(t, c, m.drawSelector(t), got)
				}
			}

			equal(t, "the graph", graphOf(c), m.graph())
			for _, it := range m.live() {
				lineage := apitest.Call[api.Lineage](c, "GET", "memories/"+it.id+"/lineage", nil)
				equal(t, "the descendants of "+it.id, set(lineage.Descendants), idsOf(m.leadingTo(parentsOf, it)))
			}
			for _, asOf := range append(pastTimes(), nil) {
				holding := idsOf(slices.DeleteFunc(m.live(), func(it *item) bool { return !m.holds(it, asOf) }))
				search, query := api.Search{Query: "anything", Limit: new(10), Touch: new(false)}, ""
				if asOf != nil {
					search.AsOf, query = new(asOf.Format(time.DateOnly)), "as_of="+asOf.Format(time.DateOnly)
					equal(t, "the list "+query, set(ids(apitest.All[api.Memory](c, "memories?"+query))), holding)
				}
				equal(t, "the hits "+query, set(c.Find(search)), holding)
				equal(t, "the edges "+query, edgesOf(c, query), m.edgesAt(asOf))
			}
		})
		equal(t, "drift", apitest.Call[api.Drift](s.Client, "POST", "/v1/admin/verify", nil), api.Drift{})
	})
}

// follow applies an operation to the model, checks its receipt, and returns the code of the refusal that is due.
func (m *model) follow(t *rapid.T, op operation, reply apitest.Reply) string {
	receipt := func(deleted, weakened []string) {
		got := apitest.Decode[api.Forgotten](t, reply)
		equal(t, "the receipt", [][]string{set(got.Deleted), set(got.Weakened)}, [][]string{deleted, weakened})
		equal(t, "its counts", []int{got.Counts.Deleted, got.Counts.Weakened}, []int{len(deleted), len(weakened)})
	}
	switch o := op.(type) {
	case write:
		return m.state(o.Statement)
	case corroborate:
		if m.find(o.id) == nil {
			return "not_found"
		}
		return m.state(api.Statement{ID: &o.id, Text: m.find(o.id).text(), Origin: o.Origin})
	case patch:
		it := m.find(o.id)
		if it == nil {
			return "not_found"
		}
		m.ticks++
		it.log = append(it.log, entry{Statement: api.Statement{Tags: o.Tags, Metadata: o.Metadata, Lifetime: o.Lifetime}, tick: m.ticks})
		it.version++
	case deletion:
		it := m.find(o.id)
		if it == nil {
			return "not_found"
		}
		doomed := []*item{it}
		if o.Cascade {
			doomed = append(doomed, m.leadingTo(parentsOf, it)...)
		}
		if receipt(idsOf(doomed), nil); !o.DryRun && o.Cascade {
			m.remove(doomed)
		} else if !o.DryRun {
			it.trail = true
		}
	case revocation:
		receipt(m.revoke(o.source, o.Revocation))
	case selection:
		if o.Select.Entity != nil && !m.hasEntity(entityOf(o.Select)) {
			return "not_found"
		}
		receipt(m.forget(o.Forgetting), nil)
	case entityAssertion:
		return m.assert(o.SourceID, []api.EntityFact{o.EntityFact}, nil)
	case relationAssertion:
		return m.assert(o.SourceID, nil, []api.RelationFact{o.RelationFact})
	case entityDeletion:
		if !m.hasEntity(o.name) {
			return "not_found"
		}
		m.unclaim(o.name)
	case restoration:
		known := m.revoked[o.source] || slices.ContainsFunc(m.live(), func(it *item) bool { return slices.Contains(m.view(it).Sources, o.source) }) ||
			slices.ContainsFunc(m.claims, func(c *claimed) bool { return c.source == o.source && c.subject != "" }) ||
			slices.ContainsFunc(m.merges, func(g merged) bool { return g.source == o.source })
		if delete(m.revoked, o.source); !known {
			return "not_found"
		}
	case pruning:
		m.followPruning(t, apitest.Decode[api.Forgotten](t, reply))
	}
	return ""
}

// followPruning checks the rule and not one way to meet it: only faded memories
// go, none that stays comes to hold when it did not, and a faded one stays only if it has overruled another.
func (m *model) followPruning(t *rapid.T, receipt api.Forgotten) {
	before, outdated := m.live(), map[*item][]*time.Time{}
	for _, it := range before {
		outdated[it] = slices.DeleteFunc(append(pastTimes(), nil), func(asOf *time.Time) bool { return m.holds(it, asOf) })
		_, faded := m.confidence(it)
		overrules := len(idsOf(supersededBy(it))) > 0 || it.claim() != nil && slices.ContainsFunc(before, func(other *item) bool {
			return other != it && other.claim() != nil && other.claim().Key == it.claim().Key && valueOf(other) != valueOf(it)
		})
		if pruned := slices.Contains(receipt.Deleted, it.id); pruned && !faded || !pruned && faded && !overrules {
			t.Fatalf("%s: pruned is %v, and faded is %v", it.id, pruned, faded)
		}
	}
	for _, it := range before {
		it.trail = slices.Contains(receipt.Deleted, it.id)
	}
	for _, it := range m.live() {
		if slices.ContainsFunc(outdated[it], func(asOf *time.Time) bool { return m.holds(it, asOf) }) {
			t.Fatalf("pruning %v made %s current", receipt.Deleted, it.id)
		}
	}
	for _, it := range before {
		it.trail = it.trail && !receipt.DryRun
	}
}

func TestARevokedSourceMightNeverHaveSpoken(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s, runs, survivors := apitest.Start(t, stores), 0, 0
		check(t, 15, func(t *rapid.T) {
			heard, neverHeard := fresh(t, s, &runs), fresh(t, s, &runs)
			var inBoth []string
			for range rapid.IntRange(10, 40).Draw(t, "operations") {
				// Links go to lower ids that both have, so that neither refuses what the other takes.
				id := pick(t, "id", idPool...)
				w := drawWrite(t, id, slices.DeleteFunc(slices.Clone(inBoth), func(other string) bool { return other >= id }))
				var op operation = w
				if oneIn(t, "patch", 6) {
					op = patch{id, api.Patch{Tags: []string{"patched"}}}
				} else if *w.SourceID != "ann" {
					inBoth = append(inBoth, id)
				}
				if op.send(heard, &s.Clock); *w.SourceID != "ann" || !isWrite(op) {
					op.send(neverHeard, &s.Clock)
				}
				waiting{pick(t, "days", 0, 1)}.send(heard, &s.Clock)
			}

			receipt := apitest.Call[api.Forgotten](heard, "POST", "sources/ann/revoke", api.Revocation{KeepCorroborated: true})
			survivors += len(receipt.Weakened)
			for _, id := range receipt.Deleted { // Descendants of a lost text go, whoever stated them.
				neverHeard.Do("DELETE", "memories/"+id, nil)
			}
			equal(t, "the survivors", unversioned(heard), unversioned(neverHeard))
			equal(t, "the graph", graphOf(heard), graphOf(neverHeard))
			for _, asOf := range pastTimes() {
				equal(t, "the past", answersAsOf(heard, *asOf), answersAsOf(neverHeard, *asOf))
			}
		})
		if survivors == 0 {
			t.Error("no run weakened a memory")
		}
	})
}

func isWrite(op operation) bool {
	_, ok := op.(write)
	return ok
}

// unversioned returns the memories without what counts or dates their changes.
func unversioned(c apitest.Client) map[string]api.Memory {
	all := map[string]api.Memory{}
	for _, m := range apitest.All[api.Memory](c, "memories") {
		m.Stale, m.Provenance.Version, m.Provenance.UpdatedAt = false, 0, apitest.Epoch
		all[m.ID] = m
	}
	return all
}
