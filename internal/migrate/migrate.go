// Package migrate runs a store's migration steps in order, a batch at a time,
// and reports their progress. It touches no store: each brings its own Journal.
package migrate

import (
	"context"
	"encoding/json"
	"fmt"
)

// BatchSize is how many rows or nodes a batch should change.
const BatchSize = 1000

// Cursor says how far a step has come. Any value but these two is the step's own.
type Cursor string

// The ends of a step.
const (
	NotStarted Cursor = ""
	Done       Cursor = "done"
)

// Step is one named change to a store, whose transactions have the type Tx.
type Step[Tx any] struct {
	// Name is what the store remembers the step by, so it never changes once released.
	Name string
	// Batch does the work that follows a cursor, and returns the next one.
	Batch func(ctx context.Context, tx Tx, at Cursor) (Cursor, error)
}

// Once returns a step of one batch.
func Once[Tx any](name string, do func(ctx context.Context, tx Tx) error) Step[Tx] {
	return Step[Tx]{name, func(ctx context.Context, tx Tx, _ Cursor) (Cursor, error) {
		return Done, do(ctx, tx)
	}}
}

// Batches returns a step that goes through things in the order of a key, which
// must survive JSON. do starts after the zero key, and returns the last key that
// it handled, or the zero key if it found nothing left.
func Batches[Tx any, Key comparable](name string, do func(ctx context.Context, tx Tx, after Key) (last Key, err error)) Step[Tx] {
	return Step[Tx]{name, func(ctx context.Context, tx Tx, at Cursor) (Cursor, error) {
		var after, none Key
		if at != NotStarted {
			if err := json.Unmarshal([]byte(at), &after); err != nil {
				return at, fmt.Errorf("read its cursor: %w", err)
			}
		}
		last, err := do(ctx, tx, after)
		if err != nil || last == none {
			return Done, err
		}
		next, err := json.Marshal(last)
		return Cursor(next), err
	}}
}

// Journal keeps a store's cursors.
type Journal[Tx any] interface {
	// Cursors returns those of the steps that have started, by name.
	Cursors(ctx context.Context) (map[string]Cursor, error)
	// Advance reads a step's cursor, calls batch, and commits what batch did with
	// the cursor that it returned. No two calls overlap, in any process.
	Advance(ctx context.Context, step string, batch func(Tx, Cursor) (Cursor, error)) error
}

// Run takes the steps that are not done. Replicas that run it at once share the batches.
func Run[Tx any](ctx context.Context, journal Journal[Tx], steps []Step[Tx], report func(Progress)) error {
	if err := checkNames(steps); err != nil {
		return err
	}
	cursors, err := journal.Cursors(ctx)
	if err != nil {
		return err
	}
	for i, step := range steps {
		progress := Progress{Step: step.Name, Number: i + 1, Steps: len(steps)}
		for at := cursors[step.Name]; at != Done; progress.Batches++ {
			report(progress)
			if at, err = advance(ctx, journal, step); err != nil {
				return fmt.Errorf("migration step %q: %w", step.Name, err)
			}
		}
	}
	return nil
}

func advance[Tx any](ctx context.Context, journal Journal[Tx], step Step[Tx]) (next Cursor, err error) {
	err = journal.Advance(ctx, step.Name, func(tx Tx, at Cursor) (_ Cursor, err error) {
		next = at
		if at != Done {
			next, err = step.Batch(ctx, tx, at)
		}
		return next, err
	})
	return next, err
}

// checkNames refuses a list in which a step would be skipped as done.
func checkNames[Tx any](steps []Step[Tx]) error {
	seen := map[string]bool{}
	for _, step := range steps {
		if seen[step.Name] {
			return fmt.Errorf("two migration steps are named %q", step.Name)
		}
		seen[step.Name] = true
	}
	return nil
}
