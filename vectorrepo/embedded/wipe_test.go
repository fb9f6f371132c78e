package embedded

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/internal/keywords"
	"github.com/stemma-memory/stemma/vectorrepo"
)

func copiesIn(t *testing.T, dir, text string) (n int) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), ".lock") && !strings.HasSuffix(entry.Name(), "-shm") { // Windows refuses to read a locked file.
			file, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			must(t, err)
			n += bytes.Count(file, []byte(text))
		}
	}
	return n
}

func TestForgottenPointsLeaveNoByte(t *testing.T) {
	const count, namespace = 300, "NAMESPACE"
	const label, term, value = "LABEL", "TERM", "VECT"
	point := func(r *rand.Rand, namespace string, serial, revision int64) vectorrepo.Point {
		return vectorrepo.Point{
			Namespace: namespace, Revision: revision, Summary: vectorrepo.Summary{Serial: serial, TextID: 1},
			Labels: []string{fmt.Sprint("padding", serial)}, Dense: [][]float32{make([]float32, dimensions)},
			Keywords: keywords.Vector{Terms: []uint32{1}, Weights: []float32{r.Float32()}},
		}
	}
	rewrite := func(change func(*vectorrepo.Point)) func(*testing.T, *Index, []vectorrepo.Point) error {
		return func(t *testing.T, x *Index, doomed []vectorrepo.Point) error {
			for i := range doomed {
				doomed[i].Revision++
				change(&doomed[i])
			}
			return x.Upsert(t.Context(), doomed)
		}
	}
	everything := []string{namespace, label, term, value}
	for _, test := range []struct {
		name   string
		gone   []string
		forget func(*testing.T, *Index, []vectorrepo.Point) error
	}{
		{"Bury", everything, func(t *testing.T, x *Index, doomed []vectorrepo.Point) error {
			var serials []int64
			for _, p := range doomed {
				serials = append(serials, p.Serial)
			}
			return x.Bury(t.Context(), namespace, serials, time.Time{})
		}},
		{"Drop", everything, func(t *testing.T, x *Index, doomed []vectorrepo.Point) error {
			var places []vectorrepo.Place
			for _, p := range doomed {
				places = append(places, x.Place(namespace, p.Serial))
			}
			return x.Drop(t.Context(), places)
		}},
		{"Reset", everything, func(t *testing.T, x *Index, _ []vectorrepo.Point) error { return x.Reset(t.Context(), dimensions) }},
		{"another text", []string{term, value}, rewrite(func(p *vectorrepo.Point) { p.TextID, p.Dense, p.Keywords = 2, nil, keywords.Vector{} })},
		{"a lost label", []string{label}, rewrite(func(p *vectorrepo.Point) { p.Labels = p.Labels[:1] })},
	} {
		t.Run(test.name, func(t *testing.T) {
			r, dir := rand.New(rand.NewPCG(3, 3)), t.TempDir()
			x := open(t, dir)
			must(t, x.Reset(t.Context(), dimensions))
			// Points that grow in random order make SQLite move their neighbours between pages.
			var doomed []vectorrepo.Point
			for revision := range int64(3) {
				var points []vectorrepo.Point
				doomed = nil
				for _, serial := range r.Perm(count) {
					p := point(r, namespace, int64(serial), revision)
					p.Labels, p.Space = append(p.Labels, label), strings.Repeat(".", r.IntN(1+300*int(revision)))
					p.Keywords.Terms[0], p.Dense[0][0] = little.Uint32([]byte(term)), math.Float32frombits(little.Uint32([]byte(value)))
					points, doomed = append(points, p, point(r, "spared", int64(serial), revision)), append(doomed, p)
				}
				must(t, x.Upsert(t.Context(), points))
			}
			for _, text := range test.gone {
				if n := copiesIn(t, dir, text); n < count {
					t.Fatalf("only %d copies of %s are visible beforehand", n, text)
				}
			}
			must(t, test.forget(t, x, doomed))
			for _, text := range test.gone {
				if n := copiesIn(t, dir, text); n > 0 {
					t.Errorf("%d copies of %s remain", n, text)
				}
			}
			if _, held := x.shelves[idOf(namespace)]; held && test.gone[0] == namespace {
				t.Error("the emptied namespace is still in memory")
			}
		})
	}
}
