package memory

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

func TestSortKeysOrderAsRanksDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	years := []int{0, 1, 1969, 1970, 2026, 9999}
	some := func() Rank {
		at := time.Date(years[random.IntN(len(years))], 1, 1, 0, 0, random.IntN(2), random.IntN(2)*999, time.FixedZone("", random.IntN(2)*3600))
		return Rank{random.IntN(2) == 0, at, random.IntN(3) * 5, random.Int64N(3) * 5}
	}
	for range 5000 {
		if a, b := some(), some(); strings.Compare(a.SortKey(), b.SortKey()) != a.compare(b) {
			t.Fatalf("%+v and %+v have the keys %q and %q", a, b, a.SortKey(), b.SortKey())
		}
	}
}

func TestPruningSparesAWholeChainOfReplacements(t *testing.T) {
	const length = 50
	var rivals []Rival
	doomed := map[int64]bool{length + 1: true}
	for serial := int64(1); serial < length; serial++ {
		rivals = append(rivals, Rival{Ref: Ref{Serial: serial}, SupersededBy: []int64{serial + 1}, Status: Superseded})
		doomed[serial+1] = true
	}
	if spared := Spare(rivals, doomed); len(spared) != length-1 || !spared[length] {
		t.Errorf("spared %v", spared)
	}
}
