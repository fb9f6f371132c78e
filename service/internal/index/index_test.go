package index

import (
	"context"
	"fmt"
	"hash/crc32"
	"log/slog"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/graphrepo/sqlite"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/vectorrepo"
	indexdb "github.com/stemma-memory/stemma/vectorrepo/embedded"
)

// axes embeds each text as one of eight unit vectors, and counts the texts.
type axes struct{ embedded atomic.Int64 }

func (*axes) Name() string               { return "axes" }
func (*axes) Load(context.Context) error { return nil }

func (*axes) Query(_ context.Context, text string) (embedder.Vector, error) {
	v := make(embedder.Vector, 8)
	v[crc32.ChecksumIEEE([]byte(text))%8] = 1
	return v, nil
}

func (a *axes) Documents(ctx context.Context, texts []string) ([][]embedder.Vector, error) {
	a.embedded.Add(int64(len(texts)))
	return lists.Map(texts, func(text string) []embedder.Vector {
		v, _ := a.Query(ctx, text)
		return []embedder.Vector{v}
	}), nil
}

// screened is the embedded index with a function that sees each Upsert first.
type screened struct {
	*indexdb.Index
	screen func([]vectorrepo.Point) error
}

func (x *screened) Upsert(ctx context.Context, points []vectorrepo.Point) error {
	if x.screen != nil {
		if err := x.screen(points); err != nil {
			return err
		}
	}
	return x.Index.Upsert(ctx, points)
}

// rig is the package on the embedded stores. Nothing runs in its background: a test runs the rounds.
type rig struct {
	Parts
	t       *testing.T
	store   *record.Store
	outbox  *record.Outbox
	vectors *screened
	model   *axes
}

func newRig(t *testing.T) *rig {
	dir, log := t.TempDir(), slog.New(slog.DiscardHandler)
	graph, err := sqlite.Open(dir)
	must(t, err)
	t.Cleanup(func() { graph.Close() })
	vectors, err := indexdb.Open(dir)
	must(t, err)
	t.Cleanup(func() { vectors.Close() })

	r := &rig{t: t, store: record.New(graph, time.Now, log), vectors: &screened{Index: vectors}, model: &axes{}}
	must(t, r.store.Prepare(t.Context()))
	r.store.StopHolding()
	r.outbox = record.NewOutbox(r.store)
	r.restart()
	r.settle()
	return r
}

// restart makes the parts anew, as another process would.
func (r *rig) restart() {
	r.Parts = New(Config{
		Vectors: r.vectors, Embedder: r.model, Store: r.store, Outbox: r.outbox,
		Policy: memory.DefaultPolicy, Log: slog.New(slog.DiscardHandler),
	})
	must(r.t, r.Reconciler.model.load(r.t.Context()))
	r.model.embedded.Store(0)
}

func (r *rig) round() (moved int) {
	r.t.Helper()
	moved, err := r.Reconciler.round(r.t.Context())
	must(r.t, err)
	return moved
}

// settle runs rounds until one finds nothing to do.
func (r *rig) settle() {
	r.t.Helper()
	for r.round() > 0 {
	}
}

// write puts n new memories in the record, with marks that are due at a time.
func (r *rig) write(namespace string, n int, due time.Time) (memories []*memory.Memory, work record.IndexWork) {
	r.t.Helper()
	work, err := r.store.Write(r.t.Context(), namespace, func(tx *record.Tx) error {
		tx.Stamp.Due = due
		var records []*memory.Record
		for range n {
			at := tx.Next()
			rec := memory.New(fmt.Sprint("m", at.Seq), at)
			rec.Apply(memory.Write{Text: rec.ID, Source: "s"}, memory.UserInput, at)
			records, memories = append(records, rec), append(memories, &rec.Memory)
		}
		if err := tx.SaveRecords(r.t.Context(), records); err != nil {
			return err
		}
		return tx.ExtendLease(r.t.Context())
	})
	must(r.t, err)
	return memories, work
}

func (r *rig) pending(namespace string) int {
	r.t.Helper()
	n, err := r.store.Committed(namespace).PendingCount(r.t.Context())
	must(r.t, err)
	return n
}

// points counts those of some memories that the index holds with a vector.
func (r *rig) points(namespace string, serials []int64) int {
	r.t.Helper()
	points, err := r.vectors.Get(r.t.Context(), namespace, serials)
	must(r.t, err)
	return len(slices.DeleteFunc(points, func(p vectorrepo.Point) bool { return len(p.Dense) == 0 }))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}
