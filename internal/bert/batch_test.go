package bert

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/stemma-memory/stemma/internal/dev/tinymodel"
)

func TestABatchGivesItsCoreToOtherWork(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	_, err := InBatches(t.Context(), NewSlots(), []Sequence{{}}, func(_ []Sequence, pause func() error) ([]int, error) {
		var ran atomic.Bool
		go ran.Store(true)
		for range 100 {
			if err := pause(); err != nil || ran.Load() {
				return nil, err
			}
		}
		return nil, errors.New("the other work never ran")
	})
	if err != nil {
		t.Error(err)
	}
}

func TestCancellingStopsABatchBetweenSteps(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	model, err := OpenCrossEncoder(tinymodel.CrossEncoder(t, tinymodel.BERT).Dir, Int8, tinymodel.Tokens)
	if err != nil {
		t.Fatal(err)
	}
	pairs := make([]Sequence, 200)
	for i := range pairs {
		pairs[i] = model.Pair(model.Tokenize("tea"), model.Tokenize("coffee"))
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	const last = 3
	slots, steps := NewSlots(), 0
	_, err = InBatches(ctx, slots, pairs, func(batch []Sequence, pause func() error) ([]float64, error) {
		return model.Score(batch, func() error {
			if steps++; steps == last {
				cancel()
			}
			return pause()
		})
	})
	if !errors.Is(err, context.Canceled) || steps != last || slots.Load().Held != 0 {
		t.Errorf("got %v after %d steps, with the slots at %+v", err, steps, slots.Load())
	}
}
