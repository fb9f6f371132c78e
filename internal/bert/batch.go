package bert

import (
	"cmp"
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/stemma-memory/stemma/internal/fair"
	"github.com/stemma-memory/stemma/internal/panics"
)

// batchTokens is enough rows to hide the cost of reading the weights, and few
// enough for the activations to stay in a core's cache.
const batchTokens = 144

// Slots is a queue with a slot for each core, which bounds working memory. A
// tenant leaves a slot free while another is active.
type Slots struct {
	*fair.Queue
	cores int
}

// NewSlots returns slots that are all free.
func NewSlots() Slots {
	cores := runtime.GOMAXPROCS(0)
	return Slots{fair.NewQueue(fair.Limits{Total: cores, Alone: cores, Shared: cores - 1}), cores}
}

// InBatches returns what run, which is Embed or Score, makes of each sequence.
// It queues for a slot once for each batch, so concurrent calls interleave, and
// yields its cores between the steps of a layer, so that other work need not wait.
func InBatches[T any](ctx context.Context, slots Slots, sequences []Sequence, run func([]Sequence, func() error) ([]T, error)) ([]T, error) {
	results := make([]T, len(sequences))
	group, ctx := errgroup.WithContext(ctx)
	giveWay := func() error {
		runtime.Gosched()
		return ctx.Err()
	}
	rest := results
	for _, batch := range pack(sequences, slots.cores) {
		release, err := slots.Acquire(ctx, 1)
		if err != nil {
			return nil, cmp.Or(group.Wait(), err)
		}
		into := rest
		rest = rest[len(batch):]
		group.Go(panics.Guard(func() error {
			defer release()
			done, err := run(batch, giveWay)
			copy(into, done)
			return err
		}))
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return results, nil
}

// pack groups sequences, in order, into batches. A small load gets smaller
// batches, so that every core has one.
func pack(sequences []Sequence, cores int) [][]Sequence {
	target := min(batchTokens, countTokens(sequences)/cores)
	var batches [][]Sequence
	start, tokens := 0, 0
	for i, s := range sequences {
		tokens += len(s.IDs)
		if tokens >= target || i == len(sequences)-1 {
			batches = append(batches, sequences[start:i+1])
			start, tokens = i+1, 0
		}
	}
	return batches
}
