package fair

import (
	"context"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// callers queue one after another. Each holds its amount for a second, and they note the order in which they were served.
type callers struct {
	*Queue
	tenants Tenants
	mu      sync.Mutex
	served  string
}

func (c *callers) send(names string, amount int) {
	for name := range strings.SplitSeq(names, "") {
		go func() {
			release, _ := c.Acquire(c.tenants.With(context.Background(), name), amount)
			c.mu.Lock()
			c.served += name
			c.mu.Unlock()
			time.Sleep(time.Second)
			release()
		}()
		synctest.Wait()
	}
}

func (c *callers) finish(t *testing.T) string {
	time.Sleep(time.Hour)
	if c.Load() != (Load{}) || len(c.accounts)+len(c.rotation) > 0 {
		t.Errorf("an idle queue has the load %+v and %d accounts", c.Load(), len(c.accounts))
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.served
}

func TestTenantsTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := callers{Queue: NewQueue(Limits{Total: 1})}
		c.send("aaaabbc", 1)
		if got := c.finish(t); got != "abcabaa" {
			t.Errorf("served in the order %s", got)
		}
	})
}

func TestATenantMakesRoomOnlyWhileAnotherIsActive(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := callers{Queue: NewQueue(Limits{Total: 6, Alone: 4, Shared: 2})}
		holders := func(when string, want int) {
			if synctest.Wait(); c.Load().Holders != want {
				t.Errorf("%s: %d hold a slot, want %d", when, c.Load().Holders, want)
			}
		}
		c.send(strings.Repeat("a", 30), 1)
		holders("alone", 4)
		c.send("b", 1)
		holders("when another comes", 5)
		time.Sleep(time.Second)
		holders("just after it", 2)
		time.Sleep(linger)
		holders("alone again", 4)
		c.finish(t)
	})
}

func TestSmallAmountsDoNotStarveALargeOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := callers{Queue: NewQueue(Limits{Total: 4, Alone: 4, Shared: 4})}
		c.send("a", 1)
		c.send("b", 9)
		c.send("aaa", 1)
		if got := c.finish(t); got != "abaaa" {
			t.Errorf("served in the order %s", got)
		}
	})
}

func TestTheServicesOwnWorkPassesAFullQueue(t *testing.T) {
	q, ctx := NewQueue(Limits{Total: 1, TenantsOnly: true}), new(Tenants).With(t.Context(), "a")
	_, first := q.TryAcquire(ctx, 1)
	_, second := q.TryAcquire(ctx, 1)
	_, own := q.TryAcquire(WithoutTenant(ctx), 1)
	if !first || second || !own {
		t.Errorf("granted the first: %v, the second: %v, the service's own: %v", first, second, own)
	}
}

func TestLimitsHoldWhileCallersGiveUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := callers{Queue: NewQueue(Limits{Total: 8, Alone: 5, Shared: 3})}
		var held, served, gaveUp atomic.Int64
		r := rand.New(rand.NewPCG(1, 1))
		for range 1000 {
			name, amount, patience := string(rune('a'+r.IntN(5))), 1+r.IntN(3), time.Duration(r.IntN(60))*time.Second
			go func() {
				ctx, cancel := context.WithTimeout(c.tenants.With(t.Context(), name), patience)
				defer cancel()
				release, err := c.Acquire(ctx, amount)
				if err != nil {
					gaveUp.Add(1)
					return
				}
				defer release()
				if now := held.Add(int64(amount)); now > 8 {
					t.Errorf("%d are held at once", now)
				}
				time.Sleep(time.Second)
				held.Add(-int64(amount))
				served.Add(1)
			}()
		}
		if c.finish(t); served.Load() < 100 || gaveUp.Load() < 100 {
			t.Errorf("%d were served and %d gave up", served.Load(), gaveUp.Load())
		}
	})
}
