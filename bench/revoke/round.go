package main

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/process"
	"github.com/stemma-memory/stemma/bench/internal/rig"
	"github.com/stemma-memory/stemma/bench/internal/timing"
)

const (
	everyMemory = "MATCH (m:Lineage) USING INDEX SEEK m:Lineage(ns, serial) WHERE m.ns = $ns AND m.serial IS NOT NULL "
	// bareDelete has larger batches than the service, which keeps its commits small for other namespaces' sake.
	bareDelete = everyMemory + "CALL (m) { DETACH DELETE m } IN TRANSACTIONS OF 5000 ROWS"
)

// round removes the same memories from two namespaces: by a bare delete, and by revocation.
type round struct {
	name, load string
	size       int

	receipt api.Receipt

	stored, planned, bare, answered, purging timing.Samples
	// These are searches of the neighbour. The wait for the purge is partly idle, and would dilute the revocation's.
	idle, duringBare, duringRevocation, duringPurge timing.Samples
}

func (b bench) measure(ctx context.Context, r *round) error {
	revoked, twin := r.name, r.name+"-twin"
	if err := r.stored.Time(func() error { return b.store(ctx, lineage(r.size), revoked, twin) }); err != nil {
		return err
	}
	if err := b.expect(ctx, r.size, revoked, twin); err != nil {
		return err
	}
	if err := r.planned.Time(func() error {
		_, err := process.Post[api.Forgotten](ctx, b.Route(revoked, "sources/"+source+"/revoke"), api.Revocation{DryRun: true})
		return err
	}); err != nil {
		return err
	}
	for _, phase := range []struct {
		searches *timing.Samples
		work     func() error
	}{
		{new(timing.Samples), func() error { return sleep(ctx, idleTime/2) }}, // The stores settle.
		{&r.idle, func() error { return sleep(ctx, idleTime) }},
		{&r.duringBare, func() error {
			return r.bare.Time(func() error {
				_, err := b.Cypher(ctx, bareDelete, rig.Params{"ns": twin})
				return err
			})
		}},
		{&r.duringRevocation, func() error { return r.answered.Time(func() error { return b.revoke(ctx, revoked, r) }) }},
		{&r.duringPurge, func() error { return r.purging.Time(func() error { return b.awaitPurge(ctx, revoked, r.receipt) }) }},
	} {
		if err := b.searchDuring(ctx, phase.searches, phase.work); err != nil {
			return err
		}
	}
	r.load = rig.Load()
	return b.expect(ctx, 0, revoked, twin)
}

func (b bench) revoke(ctx context.Context, namespace string, r *round) error {
	forgotten, err := process.Post[api.Forgotten](ctx, b.Route(namespace, "sources/"+source+"/revoke"), api.Revocation{})
	r.receipt = forgotten.Receipt
	if err == nil && len(forgotten.Deleted) != r.size {
		return fmt.Errorf("the revocation deleted %d memories, want %d", len(forgotten.Deleted), r.size)
	}
	return err
}

func (b bench) awaitPurge(ctx context.Context, namespace string, receipt api.Receipt) error {
	return await(ctx, "the purge", func() (purged bool, err error) {
		if !receipt.VectorsPurged {
			receipt, err = process.Get[api.Receipt](ctx, b.Route(namespace, "receipts/"+receipt.ID))
		}
		return receipt.VectorsPurged, err
	})
}

func (r round) print(out io.Writer) {
	fmt.Fprintf(out, "\n%s: %d memories, stored twice in %.0f s; load average %s\n", r.name, r.size, r.stored.Seconds(), r.load)
	fmt.Fprintf(out, "  dry run %.2f s, bare delete %.2f s, revocation %.2f s, until vectors_purged %.2f s\n", r.planned.Seconds(), r.bare.Seconds(), r.answered.Seconds(),
		r.answered.Seconds()+r.purging.Seconds())
	fmt.Fprintf(out, "  neighbour when idle:    %v\n  during the bare delete: %v\n  during the revocation:  %v\n  then until the purge:   %v\n",
		r.idle, r.duringBare, r.duringRevocation, r.duringPurge)
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

func await(ctx context.Context, what string, done func() (bool, error)) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Minute)
	defer cancel()
	for {
		if ok, err := done(); ok || err != nil {
			return err
		}
		if err := sleep(ctx, 100*time.Millisecond); err != nil {
			return fmt.Errorf("waiting for %s: %w", what, err)
		}
	}
}
