package record

import (
	"context"

	"github.com/stemma-memory/stemma/graphrepo"
)

// marksPerStep is how many memories MarkAll marks in one transaction.
const marksPerStep = 5000

// Position is a place in the order of all memories. The zero Position is before the first.
type Position struct {
	Namespace string
	Serial    int64
}

// MarkAll gives every memory a new revision and a mark in a state, and returns how many there are.
func (o *Outbox) MarkAll(ctx context.Context, state MarkState) (count int, err error) {
	err = o.store.EachNamespace(ctx, func(namespace string) error {
		for after := (Position{Namespace: namespace}); ; {
			marked, err := o.markPage(ctx, state, after, marksPerStep)
			count += len(marked)
			if err != nil || len(marked) < marksPerStep {
				return err
			}
			after.Serial = marked[len(marked)-1]
		}
	})
	return count, err
}

// MarkNext does the same for up to limit memories after a position. It returns
// the position to go on from, or the zero Position if nothing was left.
func (o *Outbox) MarkNext(ctx context.Context, state MarkState, after Position, limit int) (Position, error) {
	if after.Serial == 0 { // Nothing is left in that namespace.
		next, err := o.store.Namespaces(ctx, after.Namespace, 1)
		if err != nil || len(next) == 0 {
			return Position{}, err
		}
		after.Namespace = next[0]
	}
	marked, err := o.markPage(ctx, state, after, limit)
	if err != nil || len(marked) < limit {
		return Position{Namespace: after.Namespace}, err
	}
	return Position{after.Namespace, marked[len(marked)-1]}, nil
}

func (o *Outbox) markPage(ctx context.Context, state MarkState, after Position, limit int) (marked []int64, err error) {
	_, err = o.store.WriteInBackground(ctx, after.Namespace, func(tx *Tx) (err error) {
		marked, err = tx.MarkPending(ctx, after.Serial, limit, graphrepo.Stamp{Revision: tx.Stamp.Revision, Due: storedDue[state]})
		return err
	})
	return marked, err
}
