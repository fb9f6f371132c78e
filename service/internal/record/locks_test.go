package record

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stemma-memory/stemma/internal/problem"
)

func TestWritersTakeTurnsInTheOrderThatTheyCame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var locks namespaceLocks
		unlock, err := locks.lock(t.Context(), "a", LockWait)
		must(t, err)
		var order []int
		for i := range 3 {
			go func() {
				if unlock, err := locks.lock(t.Context(), "a", LockWait); err == nil {
					order = append(order, i)
					unlock()
				}
			}()
			synctest.Wait()
		}
		unlockOther, err := locks.lock(t.Context(), "b", LockWait)
		must(t, err)
		unlockOther()
		equal(t, "the turns while the lock is held", order, nil)

		unlock()
		synctest.Wait()
		equal(t, "the turns", order, []int{0, 1, 2})
		equal(t, "a queue is left", locks.Held("a") || locks.Held("b"), false)
	})
}

func TestAWriterThatGivesUpLeavesTheQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var locks namespaceLocks
		unlock, err := locks.lock(t.Context(), "a", LockWait)
		must(t, err)
		impatient, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		for _, c := range []struct {
			ctx  context.Context
			want time.Duration
		}{{impatient, time.Second}, {t.Context(), LockWait}} {
			began := time.Now()
			_, err := locks.lock(c.ctx, "a", LockWait)
			equal(t, "the refusal", problem.CodeOf(err), problem.Unavailable)
			equal(t, "the wait", time.Since(began), c.want)
		}
		equal(t, "held", locks.Held("a"), true)
		unlock()
		equal(t, "held afterwards", locks.Held("a"), false)
	})
}
