package embedded

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/internal/keywords"
	"github.com/stemma-memory/stemma/vectorrepo"
	"github.com/stemma-memory/stemma/vectorrepo/vectortest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, dir string) *Index {
	t.Helper()
	x, err := Open(dir)
	must(t, err)
	t.Cleanup(func() { must(t, x.Close()) })
	return x
}

func TestConformance(t *testing.T) {
	vectortest.Run(t, func(t *testing.T) vectorrepo.Index { return open(t, t.TempDir()) })
}

func TestMisuseIsAnError(t *testing.T) {
	x, ctx := open(t, t.TempDir()), t.Context()
	upsert := func(p vectorrepo.Point) error { return x.Upsert(ctx, []vectorrepo.Point{{}, p}) }
	search := func(q vectorrepo.Query) error { _, err := x.Search(ctx, q); return err }
	scan := func(cursor string, limit int) error { _, _, err := x.Scan(ctx, cursor, limit); return err }
	allFail := func(when string, errs ...error) {
		for i, err := range errs {
			if err == nil {
				t.Errorf("%s: call %d succeeded", when, i)
			}
		}
	}
	everyCall := func() []error {
		_, getErr := x.Get(ctx, "a", []int64{1})
		_, sampleErr := x.SampleTerms(ctx, "a", 1)
		return []error{getErr, sampleErr, upsert(vectorrepo.Point{}), search(vectorrepo.Query{Limit: 1}), scan("", 1),
			x.SetSpec(ctx, vectorrepo.Spec{}), x.Bury(ctx, "a", []int64{1}, time.Time{}), x.Collect(ctx, time.Time{}), x.Drop(ctx, nil)}
	}
	allFail("before Reset", everyCall()...)

	must(t, x.Reset(ctx, 2))
	weightless := keywords.Vector{Terms: []uint32{1}}
	allFail("with bad arguments", x.Reset(ctx, 0), scan("zz", 1), scan("", 0), x.Drop(ctx, []vectorrepo.Place{"00"}),
		upsert(vectorrepo.Point{Dense: [][]float32{{1, 0}, {1}}}), upsert(vectorrepo.Point{Keywords: weightless}),
		search(vectorrepo.Query{Limit: 1, Dense: []float32{1}}), search(vectorrepo.Query{Limit: 1, Keywords: weightless}))
	if entries, _, err := x.Scan(ctx, "", 10); err != nil || len(entries)+len(x.shelves) > 0 {
		t.Errorf("refused batches left %d points and %d namespaces (%v)", len(entries), len(x.shelves), err)
	}

	must(t, x.Close())
	allFail("after Close", append(everyCall(), x.Reset(ctx, 2))...)
}

func TestAlteredPointIsRefusedAndDeletingTheFileMendsIt(t *testing.T) {
	dir := t.TempDir()
	x, path := open(t, dir), filepath.Join(dir, "index.db")
	must(t, x.Reset(t.Context(), 2))
	must(t, x.SetSpec(t.Context(), vectorrepo.Spec{ID: "id"}))
	must(t, x.Upsert(t.Context(), []vectorrepo.Point{{Labels: []string{"tag:secret"}}}))
	must(t, x.Close())
	file, err := os.ReadFile(path)
	must(t, err)
	must(t, os.WriteFile(path, bytes.ReplaceAll(file, []byte("tag:secret"), []byte("tab:secret")), 0o600))

	if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), "delete it") || strings.Contains(err.Error(), "secret") {
		t.Fatalf("got %v, want the remedy and nothing of the point", err)
	}
	must(t, os.Remove(path))
	if spec, err := open(t, dir).Spec(t.Context()); spec != nil || err != nil {
		t.Errorf("got %v and %v, want no Spec", spec, err)
	}
}
