package index

import (
	"time"

	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// A point has a number for when its memory was first observed, and one for when
// it stopped holding, if it has. They count seconds, in two bands above those of metadata.
const (
	// yearZero is before any time that can be written, and timeBand reaches past the last.
	yearZero, timeBand = -62_200_000_000, 320_000_000_000
	startBand, endBand = vectorrepo.MaxNumber - 2*timeBand, vectorrepo.MaxNumber - timeBand
)

func inTimeBand(band int64, t time.Time) int64 { return band + t.Unix() - yearZero }

// validityNumbers rounds outwards, and spans the gaps between periods.
func validityNumbers(v memory.Validity) []int64 {
	numbers := []int64{inTimeBand(startBand, v.Since)}
	end := v.ExpiresAt
	if v.Replaced {
		end = v.Since
	}
	if v.Replaced && len(v.Periods) > 0 {
		end = v.Periods[len(v.Periods)-1].To
	}
	if v.Replaced || !end.IsZero() {
		numbers = append(numbers, inTimeBand(endBand, end.Add(time.Second-1)))
	}
	return numbers
}

// RestrictTo adds to a filter what a viewpoint asks for. It may admit a few points that the viewpoint does not show.
func RestrictTo(f *vectorrepo.Filter, p memory.Viewpoint) {
	if p.AsOf != nil {
		f.WithoutNumbers = append(f.WithoutNumbers, vectorrepo.Interval{Min: inTimeBand(startBand, *p.AsOf) + 1, Max: endBand - 1})
	}
	if !p.Outdated {
		f.WithoutNumbers = append(f.WithoutNumbers, vectorrepo.Interval{Min: endBand, Max: inTimeBand(endBand, p.Time())})
	}
	if p.AsOf == nil && !p.Outdated {
		f.Labels = append(f.Labels, []string{StatusLabel(memory.Current)})
	}
}
