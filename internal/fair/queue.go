package fair

import (
	"context"
	"slices"
	"sync"
)

// Limits are in the units of a queue: slots or bytes. An amount above a limit
// is granted when nothing else counts against that limit.
type Limits struct {
	// Total is the most that all tenants hold together.
	Total int
	// Alone is the most that one tenant holds, and Shared the most while another is active.
	Alone, Shared int
	// TenantsOnly lets the service's own work pass uncounted. Whoever sets it keeps spare capacity beyond Total.
	TenantsOnly bool
}

// Queue is a semaphore that serves the tenant who holds the least first, tenants
// who hold the same in rotation, and each tenant's callers in order.
type Queue struct {
	limits Limits

	mu   sync.Mutex
	load Load
	// accounts has the tenants that hold or wait, and rotation those that wait.
	accounts map[tenant]*account
	rotation []*account
}

// Load is what a queue holds at one moment.
type Load struct {
	// Holders and Waiters count callers, and Held is in the queue's units.
	Holders, Waiters, Held int
}

type account struct {
	tenant  tenant
	held    int
	waiters []*waiter
}

type waiter struct {
	amount  int
	granted chan struct{}
}

// NewQueue returns an empty queue.
func NewQueue(limits Limits) *Queue {
	return &Queue{limits: limits, accounts: map[tenant]*account{}}
}

// Load returns the queue's load.
func (q *Queue) Load() Load {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.load
}

// Acquire waits for an amount until ctx ends. The caller calls release once,
// and must not wait for the same queue again before that.
func (q *Queue) Acquire(ctx context.Context, amount int) (release func(), err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	release = q.acquire(tenantOf(ctx), amount, ctx.Done())
	if release == nil {
		return nil, ctx.Err()
	}
	return release, nil
}

var closed = func() chan struct{} {
	c := make(chan struct{})
	close(c)
	return c
}()

// TryAcquire is Acquire without waiting.
func (q *Queue) TryAcquire(ctx context.Context, amount int) (release func(), ok bool) {
	release = q.acquire(tenantOf(ctx), amount, closed)
	return release, release != nil
}

// acquire returns nil if giveUp closes first.
func (q *Queue) acquire(t tenant, amount int, giveUp <-chan struct{}) (release func()) {
	if t.among == nil && q.limits.TenantsOnly {
		return func() {}
	}
	t.noteActive()
	w := &waiter{amount, make(chan struct{})}
	a := q.join(t, w)
	select {
	case <-w.granted:
	case <-giveUp:
		if q.withdraw(a, w) {
			return nil
		}
	}
	return func() { q.release(a, amount) }
}

func (q *Queue) join(t tenant, w *waiter) *account {
	q.mu.Lock()
	defer q.mu.Unlock()
	a := q.accounts[t]
	if a == nil {
		a = &account{tenant: t}
		q.accounts[t] = a
	}
	if len(a.waiters) == 0 {
		q.rotation = append(q.rotation, a)
	}
	a.waiters = append(a.waiters, w)
	q.load.Waiters++
	q.grant()
	return a
}

// withdraw reports false if the waiter has been granted its amount meanwhile.
func (q *Queue) withdraw(a *account, w *waiter) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	i := slices.Index(a.waiters, w)
	if i < 0 {
		return false
	}
	a.waiters = slices.Delete(a.waiters, i, i+1)
	q.load.Waiters--
	if len(a.waiters) == 0 {
		q.rotate(a)
	}
	q.grant()
	return true
}

func (q *Queue) release(a *account, amount int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	a.held -= amount
	q.load.Held -= amount
	q.load.Holders--
	q.rotate(a)
	q.grant()
}

// rotate puts an account behind the others, and forgets one that neither holds nor waits.
func (q *Queue) rotate(a *account) {
	q.rotation = slices.DeleteFunc(q.rotation, func(other *account) bool { return other == a })
	if len(a.waiters) > 0 {
		q.rotation = append(q.rotation, a)
	} else if a.held == 0 {
		delete(q.accounts, a.tenant)
	}
}

// grant serves waiters until the next one does not fit. Nobody passes that one,
// or small amounts would keep a large one waiting for ever.
func (q *Queue) grant() {
	for a := q.next(); a != nil && fits(q.load.Held, a.waiters[0].amount, q.limits.Total); a = q.next() {
		w := a.waiters[0]
		a.waiters = a.waiters[1:]
		a.held += w.amount
		q.load.Held += w.amount
		q.load.Waiters--
		q.load.Holders++
		q.rotate(a)
		close(w.granted)
	}
}

// next returns the waiting account that holds the least, of those within their own limit.
func (q *Queue) next() (least *account) {
	for _, a := range q.rotation {
		if (least == nil || a.held < least.held) && q.withinShare(a) {
			least = a
		}
	}
	return least
}

func (q *Queue) withinShare(a *account) bool {
	amount := a.waiters[0].amount
	return fits(a.held, amount, q.limits.Shared) || fits(a.held, amount, q.limits.Alone) && a.tenant.isAlone()
}

func fits(held, amount, limit int) bool { return held == 0 || held+amount <= limit }
