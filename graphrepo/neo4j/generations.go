package neo4j

import (
	"context"

	"github.com/stemma-memory/stemma/internal/lists"
)

// narrowGeneration is the most memories from which one statement searches to the end.
const narrowGeneration = 32

// walk is a way through the lineage. Its statements take $serials, return those too, and have the serial as their first column.
type walk struct{ oneHop, toTheEnd string }

var (
	downwards = walk{oneHop: "lineage/children", toTheEnd: "lineage/descendants_of"}
	upwards   = walk{oneHop: "lineage/kin_parents", toTheEnd: "lineage/kin"}
)

// reach returns some memories and all that a walk leads to from them, each once. Neo4j searches from each start
// in turn, and would visit what they share again and again. So a wide generation goes one hop at a time.
func reach[T any](ctx context.Context, s scope, w walk, serials []int64, decode func(row) T) (all []T, err error) {
	asked, found := lists.Set(serials), map[int64]bool{}
	for generation := serials; len(generation) > 0; {
		name := w.oneHop
		if len(generation) <= narrowGeneration {
			name = w.toTheEnd
		}
		rows, err := collect(ctx, s, name, params{"serials": generation}, lists.Itself[row])
		if err != nil {
			return nil, err
		}
		generation = nil
		for _, r := range rows {
			serial := first[int64](r)
			if found[serial] {
				continue
			}
			found[serial], all = true, append(all, decode(r))
			if name == w.oneHop && !asked[serial] {
				generation = append(generation, serial)
			}
		}
	}
	return all, nil
}
