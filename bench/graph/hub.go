package main

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/process"
	"github.com/stemma-memory/stemma/bench/internal/rig"
	"github.com/stemma-memory/stemma/bench/internal/timing"
)

const hub = "hub"

// pageHub reads every edge of one entity from a fresh process, whose memory the writes have not grown.
func (b *bench) pageHub(ctx context.Context) error {
	if b.hub == 0 {
		return nil
	}
	spokes, unseen := make([]api.RelationAssertion, b.hub), map[string]bool{}
	for i := range spokes {
		spokes[i] = relation(hub, "holds", fmt.Sprint("leaf-", i))
		unseen[spokes[i].Target] = true
	}
	for batch := range slices.Chunk(spokes, rig.BatchSize) {
		if err := post(ctx, b.Route(hub, "relations/batch"), api.RelationBatch{Relations: batch}); err != nil {
			return err
		}
	}
	if err := b.Restart(ctx); err != nil {
		return err
	}

	var pages timing.Samples
	resident := []int{b.residentMB()}
	query := url.Values{"start": {hub}, "limit": {fmt.Sprint(rig.BatchSize)}}
	for more := true; more; {
		var page api.Page[api.Edge]
		if err := pages.Time(func() (err error) {
			page, err = process.Get[api.Page[api.Edge]](ctx, b.Route(hub, "traverse?"+query.Encode()))
			return err
		}); err != nil {
			return err
		}
		for _, e := range page.Items {
			if !unseen[e.TargetName] {
				return fmt.Errorf("the hub's edge to %s came twice, or was never stored", e.TargetName)
			}
			delete(unseen, e.TargetName)
		}
		query.Set("cursor", page.NextCursor)
		more, resident = page.NextCursor != "", append(resident, b.residentMB())
	}
	if len(unseen) > 0 {
		return fmt.Errorf("the pages lack %d of the hub's edges", len(unseen))
	}
	fmt.Fprintf(b.out, "hub: %d edges, each once, in %.1f s; pages: %v\n", b.hub, pages.Seconds(), pages)
	fmt.Fprintf(b.out, "  resident memory: %d MB before, at most %d MB over the first tenth of the pages, and %d MB over all\n",
		resident[0], slices.Max(resident[:len(pages)/10+1]), slices.Max(resident))
	return b.walkTooFar(ctx)
}

// walkTooFar asks for the edges of the hub and of every leaf.
func (b *bench) walkTooFar(ctx context.Context) error {
	if b.hub < walkLimit {
		return nil
	}
	start := time.Now()
	_, err := process.Get[struct{}](ctx, b.Route(hub, "traverse?depth=2&start="+hub))
	if answer := fmt.Sprint(err); !strings.Contains(answer, ": 422 ") || !strings.Contains(answer, "too large to finish") {
		return fmt.Errorf("a walk over %d entities should get the 422 for its size, and its error was: %s", b.hub+1, answer)
	}
	fmt.Fprintf(b.out, "  a walk of 2 hops got the 422 after %.2f s, leaving %d MB resident\n", time.Since(start).Seconds(), b.residentMB())
	return nil
}

// residentMB is 0 where the system does not tell.
func (b *bench) residentMB() int {
	now, _, _ := b.Resident()
	return now / 1e6
}
