package main

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/stemma-memory/stemma/bench/internal/openapi"
	"github.com/stemma-memory/stemma/bench/internal/process"
	"github.com/stemma-memory/stemma/bench/internal/timing"
)

// enoughSeconds ends the runs of a slow request, whose time varies little.
const enoughSeconds = 1

// cost is what one request took.
type cost struct {
	name  string
	paged bool
	// ms is the fastest run's, and allocated the mean in bytes.
	ms, allocated float64
	// cpuMS is the service's mean processor time, which other programs change less than they do ms.
	cpuMS     float64
	replySize int
	runs      int
	err       error
}

type meter struct {
	service *process.Service
	routes  map[string]openapi.Operation
	wanted  *regexp.Regexp
	runs    int
}

func newMeter(service *process.Service, routes []openapi.Operation, wanted *regexp.Regexp, runs int) *meter {
	m := &meter{service, map[string]openapi.Operation{}, wanted, runs}
	for _, op := range routes {
		m.routes[op.ID] = op
	}
	return m
}

// compare measures the sizes one after the other. Side by side, a request that scans the whole store would cost the same for both.
func (m *meter) compare(ctx context.Context, s shape, n int) ([]row, error) {
	small, err := m.measureShape(ctx, s, n)
	if err != nil {
		return nil, err
	}
	large, err := m.measureShape(ctx, s, factor*n)
	if err != nil {
		return nil, err
	}
	return times(len(small), func(i int) row { return row{s.name, small[i], large[i]} }), nil
}

// measureShape returns the cost of writing a shape, and then that of each probe. It leaves the stores empty.
func (m *meter) measureShape(ctx context.Context, s shape, n int) ([]cost, error) {
	f := &fixture{service: m.service}
	statements := append(base(), s.grow(n)...)
	loading := m.measure(ctx, 1, func(int) (int, error) { return 0, f.load(ctx, statements) })
	if loading.err != nil {
		return nil, fmt.Errorf("writing %d: %w", n, loading.err)
	}
	if err := f.look(ctx); err != nil {
		return nil, err
	}
	loading.name = "writing the shape"
	costs := []cost{loading}
	for _, p := range probes {
		if m.wanted.MatchString(p.route) {
			costs = append(costs, m.measureProbe(ctx, f, p))
		} else if slices.ContainsFunc(p.neededBy, m.wanted.MatchString) {
			m.measureProbe(ctx, f, p) // If it fails, so do those that need it.
		}
	}
	return costs, f.erase(ctx)
}

func (m *meter) measureProbe(ctx context.Context, f *fixture, p probe) (c cost) {
	op, runs := m.routes[p.route], m.runs
	if p.once {
		runs = 1
	}
	err := f.prepare(ctx, p)
	requests := make([]request, runs)
	for i := 0; i < runs && err == nil; i++ {
		requests[i], err = f.request(ctx, p, op, i)
	}
	if c.err = err; err == nil {
		c = m.measure(ctx, runs, func(run int) (int, error) { return f.send(ctx, requests[run]) })
	}
	c.name, c.paged = p.String(), isPaged(op)
	return c
}

func (m *meter) measure(ctx context.Context, runs int, send func(run int) (replySize int, err error)) (c cost) {
	if c.err = m.service.AwaitIdle(ctx); c.err != nil {
		return c
	}
	metric := func(name string) float64 {
		value, err := m.service.Metric(ctx, name)
		c.err = cmp.Or(c.err, err)
		return value
	}
	allocated := func() float64 { return metric("go_memstats_alloc_bytes_total") }
	cpuMS := func() float64 { return 1000 * metric("process_cpu_seconds_total") }
	cpuBefore := cpuMS()
	first, before := allocated(), allocated()
	scrape := before - first

	var took timing.Samples
	for ; c.runs < runs && took.Seconds() < enoughSeconds && c.err == nil; c.runs++ {
		c.err = took.Time(func() (err error) {
			c.replySize, err = send(c.runs)
			return err
		})
	}
	if after, cpuAfter := allocated(), cpuMS(); c.err == nil {
		c.cpuMS = (cpuAfter - cpuBefore) / float64(c.runs)
		c.ms, c.allocated = slices.Min(took), max(after-before-scrape, 0)/float64(c.runs)
	}
	return c
}
