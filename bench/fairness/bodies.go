package main

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/stemma-memory/stemma/bench/internal/openapi"
	"github.com/stemma-memory/stemma/bench/internal/process"
	"github.com/stemma-memory/stemma/bench/internal/rig"
	"github.com/stemma-memory/stemma/bench/internal/timing"
)

const memoryCap = 1024 * mib

// sendBodies sends each kind of hostile body to each route that has a place for it, and then many at once.
func (b *bench) sendBodies(ctx context.Context, r *rig.Rig) error {
	if err := capMemory(r.Pid(), memoryCap); err != nil {
		return err
	}
	document, err := openapi.Read(ctx, r.URL)
	if err != nil {
		return err
	}
	fmt.Fprintf(b.out, "\nBodies of %d KiB, with the service capped at %d MiB\n", b.bodySize>>10, memoryCap/mib)
	for _, k := range kinds {
		if !b.only.MatchString(k.name) {
			continue
		}
		if err := b.sendKind(ctx, r, document, k); err != nil {
			return fmt.Errorf("%s: %w", k.name, err)
		}
	}
	if b.only.MatchString("at once") {
		if err := b.sendAtOnce(ctx, r); err != nil {
			return err
		}
	}

	if _, err := r.Store(ctx, "afterwards", mentions(1)); err != nil {
		return fmt.Errorf("a write after the bodies: %w", err)
	}
	_, peak, err := r.Resident()
	if peak > memoryCap {
		b.misses = append(b.misses, fmt.Errorf("the service held %d MiB", peak/mib))
	}
	fmt.Fprintf(b.out, "  The service lives. Its peak: %s\n", timing.Against(float64(peak)/mib, memoryCap/mib, " MiB"))
	return err
}

func (b *bench) sendKind(ctx context.Context, r *rig.Rig, document openapi.Document, k kind) error {
	var took timing.Samples
	refused, slowest := 0, ""
	for _, op := range document.Operations() {
		at, ok := placesOf(document, op)[k.at]
		if !ok {
			continue
		}
		url := r.URL + strings.NewReplacer("{ns}", "hostile", "{id}", "m").Replace(op.Path)
		body := k.body(at, b.bodySize)
		var reply process.Reply
		err := took.Time(func() (err error) {
			reply, err = process.Send(ctx, op.Method, url, body)
			return err
		})
		if took[len(took)-1] == took.Percentile(100) {
			slowest = op.ID
		}
		switch {
		case err != nil:
			return fmt.Errorf("%s gave no answer, so the service may have died: %w", op.ID, err)
		case isRefusal(reply):
			refused++
		default:
			b.faults = append(b.faults, fmt.Errorf("%s: %s answered %d %.200s", k.name, op.ID, reply.Status, reply.Head))
		}
	}
	_, peak, err := r.Resident()
	fmt.Fprintf(b.out, "  %-22s %2d of %2d routes refuse it; peak so far %d MiB; slowest %.0f ms (%s)\n",
		k.name, refused, len(took), peak/mib, took.Percentile(100), slowest)
	return err
}

// sendAtOnce gives each client a namespace, so that only the limits on all of them together hold.
func (b *bench) sendAtOnce(ctx context.Context, r *rig.Rig) error {
	body := hostileBatch(b.bodySize)
	var clients errgroup.Group
	for i := range b.clients {
		clients.Go(func() error {
			reply, err := process.Send(ctx, http.MethodPost, r.Route(fmt.Sprint("hostile-", i), "memories/batch"), body)
			if err == nil && !isRefusal(reply) && reply.Status != http.StatusServiceUnavailable {
				err = fmt.Errorf("answered %d %.200s", reply.Status, reply.Head)
			}
			return err
		})
	}
	if err := clients.Wait(); err != nil {
		return fmt.Errorf("%d bodies at once: %w", b.clients, err)
	}
	fmt.Fprintf(b.out, "  %d at once, each from another tenant, are refused\n", b.clients)
	return nil
}

func hostileBatch(size int) []byte {
	return kind{value: listOf("{}")}.body(place{}.field("memories"), size)
}

// isRefusal accepts only an answer that blames the body, and does not send it back.
func isRefusal(r process.Reply) bool {
	blames := r.Status == http.StatusBadRequest || r.Status == http.StatusRequestEntityTooLarge || r.Status == http.StatusUnprocessableEntity
	return (blames || r.IsToolError()) && r.Size < 64<<10
}
