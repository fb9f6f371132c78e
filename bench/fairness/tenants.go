package main

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/stemma-memory/stemma/bench/internal/process"
	"github.com/stemma-memory/stemma/bench/internal/rig"
	"github.com/stemma-memory/stemma/bench/internal/timing"
)

const (
	busy  = "busy"
	quiet = "quiet"

	// The quiet tenant's p99 may be slowdown times its idle figure, or leastMS if that is more.
	slowdown = 5
	leastMS  = 100

	// pause is the time between the requests of a quiet client.
	pause = 20 * time.Millisecond
)

// compareTenants times the quiet tenant alone, beside each heavy request, and beside all of them.
func (b *bench) compareTenants(ctx context.Context, r *rig.Rig) error {
	for namespace, n := range map[string]int{busy: b.memories, quiet: 100} {
		for batch := range slices.Chunk(mentions(n), rig.BatchSize) {
			if _, err := r.Store(ctx, namespace, batch); err != nil {
				return err
			}
		}
	}
	heavy, err := heavyCalls(b.bodySize)
	if err != nil {
		return err
	}
	// A cold service would make the idle figures high, and so the limits.
	if _, err := timeQuiet(ctx, r, b.duration/2); err != nil {
		return err
	}
	idle, err := timeQuiet(ctx, r, b.duration)
	if err != nil {
		return err
	}

	fmt.Fprintf(b.out, "\nA quiet tenant's p99 in ms (and its requests), while %d clients of a tenant with %d memories send\n", b.clients, b.memories)
	b.printRow("", func(i int) string { return quietCalls[i].name }, "heavy requests answered")
	b.printRow("nothing", func(i int) string { return p99Cell(idle[i]) }, "")
	b.printRow("the limit", func(i int) string { return fmt.Sprintf("%.0f", limit(idle[i])) }, "")
	for _, c := range heavy {
		if err := b.compareLoad(ctx, r, c.name, []call{c}, idle); err != nil {
			return err
		}
	}
	return b.compareLoad(ctx, r, "all of these", heavy, idle)
}

func limit(idle timing.Samples) float64 { return max(slowdown*idle.Percentile(99), leastMS) }

func p99Cell(s timing.Samples) string { return fmt.Sprintf("%.1f (%d)", s.Percentile(99), len(s)) }

func (b *bench) printRow(name string, cell func(i int) string, note string) {
	fmt.Fprintf(b.out, "  %-16s", name)
	for i := range quietCalls {
		fmt.Fprintf(b.out, "%14s", cell(i))
	}
	fmt.Fprintf(b.out, "  %s\n", note)
}

func (b *bench) compareLoad(ctx context.Context, r *rig.Rig, name string, calls []call, idle []timing.Samples) error {
	if !b.only.MatchString(name) {
		return nil
	}
	stop := startLoad(ctx, r, calls, b.clients)
	loaded, quietErr := timeQuiet(ctx, r, b.duration)
	answered, heavyErr := stop()
	if err := cmp.Or(quietErr, heavyErr); err != nil {
		return fmt.Errorf("beside %s: %w", name, err)
	}
	outcome := "met"
	for i, c := range quietCalls {
		if p99 := loaded[i].Percentile(99); p99 > limit(idle[i]) {
			outcome = "MISSED"
			b.misses = append(b.misses, fmt.Errorf("%s beside %s: %s", c.name, name, timing.Against(p99, limit(idle[i]), " ms")))
		}
	}
	b.printRow(name, func(i int) string { return p99Cell(loaded[i]) }, fmt.Sprintf("%5d  %s", answered, outcome))
	return r.AwaitIdle(ctx)
}

// startLoad has clients send the busy tenant's calls without a pause. stop hangs up on those that are under way.
func startLoad(ctx context.Context, r *rig.Rig, calls []call, clients int) (stop func() (answered int64, err error)) {
	ctx, cancel := context.WithCancel(ctx)
	var group errgroup.Group
	var answered atomic.Int64
	for client := range clients {
		group.Go(func() error {
			for i := client; ; i++ {
				c := calls[i%len(calls)]
				reply, err := send(ctx, r, busy, c)
				switch {
				case ctx.Err() != nil:
					return nil
				case err != nil:
					return fmt.Errorf("%s: %w", c.name, err)
				case reply.Status == http.StatusServiceUnavailable: // It has queued for as long as it may.
				case c.hostile && isRefusal(reply), !c.hostile && reply.Err() == nil:
					answered.Add(1)
				default:
					return fmt.Errorf("%s answered %d %.200s", c.name, reply.Status, reply.Head)
				}
			}
		})
	}
	return func() (int64, error) {
		cancel()
		err := group.Wait()
		return answered.Load(), err
	}
}

// timeQuiet returns the times of each of quietCalls, all of which must succeed.
func timeQuiet(ctx context.Context, r *rig.Rig, duration time.Duration) ([]timing.Samples, error) {
	samples := make([]timing.Samples, len(quietCalls))
	end := time.Now().Add(duration)
	var group errgroup.Group
	for i, c := range quietCalls {
		group.Go(func() error {
			for len(samples[i]) == 0 || time.Now().Before(end) {
				time.Sleep(pause)
				err := samples[i].Time(func() error {
					reply, err := send(ctx, r, quiet, c)
					return cmp.Or(err, reply.Err())
				})
				if err != nil {
					return fmt.Errorf("the quiet tenant's %s: %w", c.name, err)
				}
			}
			return nil
		})
	}
	err := group.Wait()
	return samples, err
}

func send(ctx context.Context, r *rig.Rig, namespace string, c call) (process.Reply, error) {
	if strings.HasPrefix(c.path, "/") {
		return process.Send(ctx, c.method, r.URL+c.path, c.body)
	}
	return process.Send(ctx, c.method, r.Route(namespace, c.path), c.body)
}
