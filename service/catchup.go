package service

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/vectorrepo"
)

const (
	firstRetry = 500 * time.Millisecond
	lastRetry  = time.Minute
)

// retryAt backs off with each attempt, with jitter to keep replicas apart.
func retryAt(attempts int) time.Time {
	wait := min(firstRetry<<min(attempts, 16), lastRetry)
	return time.Now().Add(wait/2 + rand.N(wait/2))
}

// catchUp indexes the memories of some marks, and returns how many marks it
// cleared or moved. A memory that fails is put off, and holds up no other. If
// the index as a whole fails, the marks stay as they are.
func (x *indexer) catchUp(ctx context.Context, spec *vectorrepo.Spec, marks []graphrepo.Mark, embed bool) (moved int, err error) {
	byNamespace := map[string]map[int64]graphrepo.Mark{}
	for _, m := range marks {
		if _, busy := x.busy.Load(revisionKey{m.Namespace, m.Revision}); !busy {
			if byNamespace[m.Namespace] == nil {
				byNamespace[m.Namespace] = map[int64]graphrepo.Mark{}
			}
			byNamespace[m.Namespace][m.Serial] = m
		}
	}
	for namespace, marks := range byNamespace {
		memories, err := x.gather(ctx, namespace, sortedKeys(marks), nil)
		if err != nil {
			return moved, err
		}
		for chunk := range chunks(slices.DeleteFunc(memories, func(m *memory.Memory) bool { return !m.Pending })) {
			e := reuseOrEmbed
			if !embed {
				e = reuseOnly
			} else if slices.ContainsFunc(chunk, func(m *memory.Memory) bool { return marks[m.Serial].Due.Equal(afreshDue) }) {
				e = embedOrReuse
			}
			outcomes, err := x.isolate(ctx, spec, namespace, chunk, e)
			if err != nil {
				return moved, err
			}
			next := make([]graphrepo.Mark, len(chunk))
			for i, m := range chunk {
				next[i] = graphrepo.Mark{Serial: m.Serial, Revision: m.Revision}
				switch {
				case outcomes[i] == indexed:
				case outcomes[i] == keywordsOnly && !(embed && x.keeper.embeds(spec)):
					next[i].Due = parkedDue
				default:
					next[i].Due, next[i].Attempts = retryAt(marks[m.Serial].Attempts), marks[m.Serial].Attempts+1
				}
			}
			if x.setMarks(ctx, namespace, next, briefTurnWait) != nil {
				break // The namespace is busy. Its marks come round again.
			}
			moved += len(next)
		}
	}
	return moved, nil
}

func (x *indexer) isolate(ctx context.Context, spec *vectorrepo.Spec, namespace string, memories []*memory.Memory, e effort) ([]outcome, error) {
	points, err := x.points(ctx, spec, namespace, memories, e)
	if err != nil {
		return make([]outcome, len(memories)), x.keeper.ping(ctx, checkTimeout)
	}
	// Enough to find a few bad points. An index that refuses more is refusing them all.
	tries := 32
	return x.bisect(ctx, namespace, points, &tries)
}

// bisect writes points, halving a batch that the index refuses until the culprits are alone.
func (x *indexer) bisect(ctx context.Context, namespace string, points []vectorrepo.Point, tries *int) ([]outcome, error) {
	if *tries--; *tries < 0 {
		return make([]outcome, len(points)), nil
	}
	refusal := x.upsert(ctx, namespace, points)
	if refusal == nil {
		return mapped(points, func(p vectorrepo.Point) outcome { return x.outcomeOf(&p) }), nil
	}
	if err := x.keeper.ping(ctx, checkTimeout); err != nil {
		return nil, err
	}
	if len(points) == 1 {
		x.log.Warn("the vector store refused a memory, which will be tried again", "serial", points[0].Serial, "error", refusal)
		return []outcome{failed}, nil
	}
	left, err := x.bisect(ctx, namespace, points[:len(points)/2], tries)
	if err != nil {
		return nil, err
	}
	right, err := x.bisect(ctx, namespace, points[len(points)/2:], tries)
	return append(left, right...), err
}

// catchUpPurges does the purges that are due, and returns how many.
func (x *indexer) catchUpPurges(ctx context.Context, spec *vectorrepo.Spec, by time.Time) (int, error) {
	purges, err := x.ledger.store.Purges(ctx, by, 8)
	if err != nil {
		return 0, err
	}
	for i, p := range purges {
		refusal := x.purge(ctx, spec, p)
		if refusal == nil {
			continue
		}
		if err := x.keeper.ping(ctx, checkTimeout); err != nil {
			return i, err
		}
		x.log.Warn("a purge failed, and will be tried again", "receipt", p.Receipt, "error", refusal)
		p.Due, p.Attempts = retryAt(p.Attempts), p.Attempts+1
		if err := x.ledger.store.SetPurge(ctx, p); err != nil {
			return i, err
		}
	}
	return len(purges), nil
}
