// Package fair shares what is scarce between tenants: the processor, a store's
// connections, memory. A request's context names its tenant, and each scarce
// thing has a Queue in front of it. The package touches nothing else.
package fair

import (
	"context"
	"sync"
	"time"
)

// linger is how long a tenant counts as active after it last asked for anything.
// Room is then already free when its next request comes.
const linger = 2 * time.Second

// Tenants knows whether more than one tenant is active. The zero value is ready for use.
type Tenants struct {
	mu sync.Mutex
	// latest and previous are the two tenants that were active last.
	latest, previous activity
}

type activity struct {
	name string
	at   time.Time
}

type tenant struct {
	name string
	// among is nil for the service's own work.
	among *Tenants
}

type tenantKey struct{}

// With returns a context whose work counts against a tenant. The empty name is
// for requests outside any namespace, which no tenant has to make room for.
func (ts *Tenants) With(ctx context.Context, name string) context.Context {
	return context.WithValue(ctx, tenantKey{}, tenant{name, ts})
}

// WithoutTenant returns a context for the service's own work, such as a ping.
func WithoutTenant(ctx context.Context) context.Context {
	return context.WithValue(ctx, tenantKey{}, tenant{})
}

func tenantOf(ctx context.Context) tenant {
	t, _ := ctx.Value(tenantKey{}).(tenant)
	return t
}

func (t tenant) noteActive() {
	if t.name == "" {
		return
	}
	t.among.mu.Lock()
	defer t.among.mu.Unlock()
	if t.among.latest.name != t.name {
		t.among.previous = t.among.latest
	}
	t.among.latest = activity{t.name, time.Now()}
}

func (t tenant) isAlone() bool {
	if t.among == nil {
		return true
	}
	t.among.mu.Lock()
	defer t.among.mu.Unlock()
	other := t.among.latest
	if other.name == t.name {
		other = t.among.previous
	}
	return time.Since(other.at) > linger
}
