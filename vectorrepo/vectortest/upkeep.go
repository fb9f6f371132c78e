package vectortest

import (
	"slices"
	"time"

	"github.com/stemma-memory/stemma/internal/keywords"
	"github.com/stemma-memory/stemma/vectorrepo"
)

var someSpec = vectorrepo.Spec{
	Format: vectorrepo.Format, Record: "record", HalfLife: 200*365*24*time.Hour + 1, Dimensions: dimensions,
	Model: "模型", Probe: []float32{0.1, -0.2, 0.3, 1e-9}, Space: "space", Stage: vectorrepo.Marking,
}

func (f fixture) spec() *vectorrepo.Spec {
	f.Helper()
	spec, err := f.index.Spec(f.Context())
	f.must(err)
	return spec
}

func specAndReset(f fixture) {
	if name := f.index.Name(); name != "qdrant" && name != "embedded" {
		f.Errorf("Name is %q, which /readyz does not document", name)
	}
	equal(f, "Spec of a missing index", f.spec(), nil)
	f.must(f.index.Reset(f.Context(), dimensions))
	equal(f, "Spec of a new index", f.spec(), nil)

	newer := vectorrepo.Spec{Format: vectorrepo.Format + 1, Stage: vectorrepo.Ready}
	for _, spec := range []vectorrepo.Spec{someSpec, newer} {
		f.must(f.index.SetSpec(f.Context(), spec))
		equal(f, "Spec", f.spec(), &spec)
	}
	equal(f, "Scan of an index with only a Spec", f.scan(plenty), nil)

	f.upsert(newPoint(home, 1, 9))
	f.bury(home, epoch, 2)
	f.must(f.index.Reset(f.Context(), 2))
	equal(f, "Spec after Reset", f.spec(), nil)
	equal(f, "Scan after Reset", f.scan(plenty), nil)

	first, second := newPoint(home, 1, 1), newPoint(home, 2, 1)
	first.Dense, second.Dense = [][]float32{{1, 0}}, [][]float32{{0, 1}}
	f.upsert(first, second)
	f.holds(first, second)

	// A start that was cut short leaves points or tombstones, and no Spec.
	f.must(f.index.Reset(f.Context(), dimensions))
	f.bury(home, epoch, 1)
	f.must(f.index.Reset(f.Context(), dimensions))
	f.upsert(newPoint(home, 1, 1))
	f.shows(home, 1)
}

func namespacesApart(f fixture) {
	namespaces := []string{"a", "A", "a1", "a b", "a/b", "\u00e9", "e\u0301", "租户"}
	for i, namespace := range namespaces {
		f.upsert(newPoint(namespace, 1, int64(20-i)), newPoint(namespace, 11, 1))
	}
	f.bury("a", epoch, 11)
	f.shows("a", 1)
	for i, namespace := range namespaces[1:] {
		f.shows(namespace, 1, 11)
		f.holds(newPoint(namespace, 1, int64(19-i)))
	}
	f.shows("unused")
	equal(f, "Get in an unused namespace", f.get("unused", 1, 11), nil)
}

func scan(f fixture) {
	f.must(f.index.SetSpec(f.Context(), someSpec))
	want := map[vectorrepo.Place]vectorrepo.Point{}
	for _, namespace := range []string{home, "other"} {
		var points []vectorrepo.Point
		for serial := range int64(7) {
			points = append(points, newPoint(namespace, serial+1, serial+10))
			want[f.index.Place(namespace, serial+1)] = points[serial]
		}
		f.upsert(points...)
		f.bury(namespace, epoch, 20, 21, 22)
	}
	equal(f, "distinct places", len(want), 14)
	for _, limit := range []int{1, 4, 14, plenty} {
		entries, got := f.scan(limit), map[vectorrepo.Place]vectorrepo.Point{}
		for _, entry := range entries {
			got[entry.Place] = entry.Point
		}
		equal(f, "entries", got, want)
		equal(f, "number of entries", len(entries), len(want))
	}
}

func drop(f fixture) {
	f.upsert(newPoint(home, 1, 99), newPoint(home, 3, 1), newPoint("other", 1, 1))
	f.bury(home, epoch, 2)
	f.must(f.index.Drop(f.Context(), []vectorrepo.Place{f.index.Place(home, 1), f.index.Place(home, 2), f.index.Place(home, 404)}))
	f.shows(home, 3)
	f.shows("other", 1)
	f.upsert(newPoint(home, 1, 1), newPoint(home, 2, 1))
	f.shows(home, 1, 2, 3)
}

func sampleTerms(f fixture) {
	const count, limit, quarters = 200, 80, 4
	var points []vectorrepo.Point
	var want [][]uint32
	for i := range uint32(count) {
		p := newPoint(home, int64(i+1), 1)
		p.Keywords = keywords.Vector{Terms: []uint32{i, 1000}, Weights: []float32{1, 1}}
		points, want = append(points, p), append(want, p.Keywords.Terms)
	}
	f.upsert(append(points, newPoint("other", 1, 1))...)

	all := f.sample(home, count)
	slices.SortFunc(all, slices.Compare)
	equal(f, "the whole sample", all, want)

	part := f.sample(home, limit)
	equal(f, "size of the sample", len(part), limit)
	slices.SortFunc(part, slices.Compare)
	equal(f, "distinct points in the sample", len(slices.CompactFunc(slices.Clone(part), slices.Equal)), limit)
	var spread [quarters]int
	for _, terms := range part {
		spread[terms[0]*quarters/count]++
	}
	if slices.Min(spread[:]) < limit/quarters/2 {
		f.Errorf("the sample takes %v from the quarters, oldest first; want about %d from each", spread, limit/quarters)
	}
}
