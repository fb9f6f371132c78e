// Package once holds the loading rule that every model follows.
package once

import (
	"context"
	"errors"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

// ErrNotLoaded is the error of Get before a Load has succeeded.
var ErrNotLoaded = errors.New("the model is not loaded")

// Value is something that is loaded once, with any number of attempts.
type Value[T any] struct {
	turn  *semaphore.Weighted
	value atomic.Pointer[T]
}

// New returns a Value that is not loaded.
func New[T any]() *Value[T] { return &Value[T]{turn: semaphore.NewWeighted(1)} }

// Load calls load unless an earlier call succeeded. Callers take turns.
func (v *Value[T]) Load(ctx context.Context, load func(context.Context) (*T, error)) error {
	if v.value.Load() != nil {
		return nil
	}
	if err := v.turn.Acquire(ctx, 1); err != nil {
		return err
	}
	defer v.turn.Release(1)
	if v.value.Load() != nil {
		return nil
	}
	value, err := load(ctx)
	if err == nil {
		v.value.Store(value)
	}
	return err
}

// Get returns the loaded value. It never waits.
func (v *Value[T]) Get() (*T, error) {
	if value := v.value.Load(); value != nil {
		return value, nil
	}
	return nil, ErrNotLoaded
}
