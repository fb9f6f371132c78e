package qdrant

import (
	"errors"
	"math"
	"sync"
	"time"

	"github.com/stemma-memory/stemma/internal/simd"
)

// allowance is what the collection's strict mode lets one call ask for.
type allowance struct {
	// page is max_query_limit, and batch is upsert_max_batchsize.
	page, batch int
	// exact is search_allow_exact.
	exact bool
	// numbers is false if their field lacks its index, and unindexed_filtering_retrieve is off.
	numbers bool
}

var unlimited = allowance{page: math.MaxInt32, batch: math.MaxInt32, exact: true, numbers: true}

// limitsLife is how long it takes to notice that a limit has been lifted.
const limitsLife = time.Minute

// limits learns the allowance from refusals, since an operator may change it at any time.
type limits struct {
	mu      sync.Mutex
	known   allowance
	expires time.Time
}

func (l *limits) get() allowance {
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Now().After(l.expires) {
		return unlimited
	}
	return l.known
}

func (l *limits) set(known allowance) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.known, l.expires = known, time.Now().Add(limitsLife)
}

// obey makes a call, and again for as long as its refusal names a narrower allowance.
func (l *limits) obey(call func(allowance) error) error {
	for allowed := l.get(); ; {
		err := call(allowed)
		narrower := allowed.after(err)
		if narrower == allowed {
			return err
		}
		allowed = narrower
		l.set(allowed)
	}
}

// after returns what is left of the allowance after a call's outcome.
func (a allowance) after(err error) allowance {
	if errors.Is(err, errNoExact) {
		a.exact = false
	}
	if errors.Is(err, errUnindexed) {
		a.numbers = false
	}
	if over, ok := errors.AsType[overLimit](err); ok && over.most > 0 {
		switch over.what {
		case "limit":
			a.page = min(a.page, over.most)
		case "upsert limit":
			a.batch = min(a.batch, over.most)
		}
	}
	return a
}

// inBatches writes items in as few calls as strict mode allows.
func inBatches[T any](l *limits, items []T, write func([]T) error) error {
	for len(items) > 0 {
		var size int
		err := l.obey(func(allowed allowance) error {
			size = min(len(items), allowed.batch)
			return write(items[:size])
		})
		if err != nil {
			return err
		}
		items = items[size:]
	}
	return nil
}

// maxFloats is the most that Qdrant takes in all the dense vectors of one point.
const maxFloats = 1<<20 - 1

// fitParts returns the vectors of a text's parts. If there are too many, neighbours
// share the direction of their sum, so that every part still counts.
func fitParts(parts [][]float32) [][]float32 {
	dimensions := len(parts[0])
	if len(parts)*dimensions <= maxFloats {
		return parts
	}
	merged := make([][]float32, maxFloats/dimensions)
	for i := range merged {
		merged[i] = make([]float32, dimensions)
		for _, part := range parts[i*len(parts)/len(merged) : (i+1)*len(parts)/len(merged)] {
			for j, value := range part {
				merged[i][j] += value
			}
		}
		simd.Normalize(merged[i])
	}
	return merged
}
