package forget

import (
	"context"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/ptr"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/selection"
)

// Select forgets the memories that a selector selects.
func (f *Forgetter) Select(ctx context.Context, namespace string, request api.Forgetting) (api.Forgotten, error) {
	o, err := f.selectionOrder(request)
	if err != nil {
		return api.Forgotten{}, err
	}
	return f.On(request.Terms).carryOut(ctx, namespace, o)
}

func (f *Forgetter) selectionOrder(request api.Forgetting) (order, error) {
	selector, err := selection.Parse(request.Select, f.policy, f.zone)
	cascade, withTurns := ptr.Or(request.Cascade, true), ptr.Or(request.WithTurns, true)
	return order{operation: bySelector, dryRun: request.DryRun, makePlan: func(ctx context.Context, tx *record.Tx) (p plan, err error) {
		scan, err := selector.In(ctx, tx, tx.Now)
		if err != nil {
			return p, err
		}
		chosen, err := p.choose(ctx, tx, scan, cascade, withTurns)
		if err == nil && selector.OnlyNames() {
			p.forgetsNames = true
			p.subjects, p.loose, err = scan.Graph(ctx)
		}
		if err != nil || !cascade {
			p.Bury = chosen.refs
			return p, err
		}
		return p, p.removeWithDescendants(ctx, tx, chosen)
	}}, err
}

// choice is the memories that are themselves forgotten.
type choice struct {
	refs []memory.Ref
	has  map[int64]bool
	// sourced are facts that go only if no other conversation supports them.
	sourced map[int64]bool
	anyTurn bool
}

func (c *choice) add(m *memory.Memory) {
	if !c.has[m.Serial] {
		c.refs, c.has[m.Serial] = append(c.refs, m.Ref()), true
		c.anyTurn = c.anyTurn || m.Kind() == memory.Turn
	}
}

func (p *plan) choose(ctx context.Context, r graphrepo.Reader, scan *selection.Scan, cascade, withTurns bool) (*choice, error) {
	c := &choice{has: map[int64]bool{}, sourced: map[int64]bool{}}
	var turns []int64
	err := scan.Each(ctx, 0, func(page []memory.Memory) (bool, error) {
		for _, m := range lists.Pointers(page) {
			c.add(m)
			switch {
			case m.Kind() != memory.Fact:
			case scan.OnlySources() && cascade:
				c.sourced[m.Serial] = true
			default:
				p.bar(m)
				turns = append(turns, memory.Serials(m.Parents)...)
			}
		}
		return true, nil
	})
	if err != nil || !withTurns {
		return c, err
	}
	for chunk := range slices.Chunk(lists.Distinct(turns), record.RecordsPerStep) {
		if err := c.addTurns(ctx, r, chunk, scan.SourceIDs); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// removeWithDescendants spares the facts that were not chosen for their own sake, and that another turn supports.
func (p *plan) removeWithDescendants(ctx context.Context, r graphrepo.Reader, c *choice) error {
	reached, err := r.DescendantsOf(ctx, lists.SortedKeys(c.has))
	if err != nil {
		return err
	}
	p.Remove = append(p.Remove, reached...)
	var candidates []int64
	for _, m := range reached {
		if c.anyTurn && (!c.has[m.Serial] || c.sourced[m.Serial]) {
			candidates = append(candidates, m.Serial)
		}
	}
	return p.spareFacts(ctx, r, candidates)
}
