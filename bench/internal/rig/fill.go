package rig

import (
	"context"
	"fmt"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/synthetic"
)

// Fill stores n synthetic memories, and gives some of them a parent, a claim, a relation or a successor.
func (r *Rig) Fill(ctx context.Context, namespace string, n int) error {
	writer, id := synthetic.NewWriter(1), func(i int) string { return fmt.Sprint("m", i) }
	for first := 0; first < n; first += BatchSize {
		batch := writer.Statements(min(BatchSize, n-first))
		for j := range batch {
			s, i := &batch[j], first+j
			s.ID = new(id(i))
			switch {
			case i%100 == 99:
				s.Supersedes = []string{id(i - 1)}
			case i%20 == 1:
				s.Claim = &api.Claim{Key: id(i / 40), Value: id(i)}
			case i%20 == 2:
				s.Relations = []api.RelationFact{{Source: id(i / 100), Rel: "contains", Target: id(i)}}
			case i%4 == 3:
				s.DerivedFrom = []string{id(i / 2)}
			}
		}
		if _, err := r.Store(ctx, namespace, batch); err != nil {
			return err
		}
	}
	return nil
}
