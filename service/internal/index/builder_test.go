package index

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/vectorrepo"
)

func (r *rig) spec() vectorrepo.Spec {
	r.t.Helper()
	spec, err := r.vectors.Spec(r.t.Context())
	must(r.t, err)
	return *spec
}

func (r *rig) setFormat(format int) {
	r.t.Helper()
	spec := r.spec()
	spec.Format = format
	must(r.t, r.vectors.SetSpec(r.t.Context(), spec))
}

func TestAMigrationGoesOnWhereTheLastProcessEnded(t *testing.T) {
	r := newRig(t)
	for _, namespace := range []string{"a", "b", "c"} {
		r.write(namespace, 2, time.Now())
	}
	r.settle()
	id := r.spec().ID
	r.setFormat(vectorrepo.Format - 1)

	written := 0
	r.vectors.screen = func(points []vectorrepo.Point) error { written += len(points); return nil }
	for round := 0; round == 0 || migrating(new(r.spec())); round++ {
		if round == 20 {
			t.Fatal("the migration does not end")
		}
		r.restart()
		r.round()
		equal(t, "the format", r.spec().Format, vectorrepo.Format)
		equal(t, "the texts embedded", r.model.embedded.Load(), 0)
		_, err := r.Reader.Keywords(t.Context(), "a", "word")
		must(t, err)
	}
	equal(t, "the points written", written, 6)
	equal(t, "the index's id", r.spec().ID, id)
}

func TestANewerIndexIsRefusedAndLeftAlone(t *testing.T) {
	r := newRig(t)
	_, work := r.write("a", 1, time.Now())
	r.settle()
	r.setFormat(vectorrepo.Format + 1)

	r.restart()
	if _, err := r.Reconciler.round(t.Context()); !errors.Is(err, vectorrepo.ErrUnusable) || !strings.Contains(err.Error(), "upgrade Stemma") {
		t.Errorf("got %v, want advice to upgrade", err)
	}
	equal(t, "the format", r.spec().Format, vectorrepo.Format+1)
	equal(t, "the points", r.points("a", work.Serials), 1)
}

func TestCheckpointsTellARestoreFromACrash(t *testing.T) {
	const next = 10
	for _, c := range []struct {
		name                     string
		begun, reached, finished bool
		want                     mismatch
	}{
		{"a crash after the first write", true, false, false, noMismatch},
		{"a crash after the second", true, true, false, noMismatch},
		{"a whole checkpoint", true, true, true, noMismatch},
		{"an index put back", true, false, true, olderIndex},
		{"a record put back", false, true, false, olderRecord},
	} {
		t.Run(c.name, func(t *testing.T) {
			r, ctx := newRig(t), t.Context()
			checkpoints, spec := r.Reconciler.checkpoints, r.spec()
			must(t, checkpoints.take(ctx, &spec))
			last, held, err := checkpoints.read(ctx)
			must(t, err)
			if c.begun {
				_, err := r.outbox.BeginCheckpoint(ctx, last, held+next)
				must(t, err)
			}
			if c.reached {
				must(t, r.vectors.AdvanceCheckpoint(ctx, held, held+next))
			}
			if c.finished {
				must(t, r.outbox.FinishCheckpoint(ctx, spec.ID, held+next))
			}

			for _, when := range []string{"at once", "after another checkpoint was tried"} {
				got, err := checkpoints.compare(ctx, spec.ID)
				must(t, err)
				equal(t, "the finding "+when, got, c.want)
				equal(t, "a checkpoint succeeds", checkpoints.take(ctx, &spec) == nil, c.want == noMismatch)
			}
			r.settle()
			equal(t, "the index was rebuilt", r.spec().ID != spec.ID, c.want != noMismatch)
		})
	}
}
