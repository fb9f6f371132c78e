package index

import (
	"context"
	"iter"

	"github.com/stemma-memory/stemma/internal/keywords"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/vectorrepo"
)

func chunks(memories []*memory.Memory) iter.Seq[[]*memory.Memory] {
	return func(yield func([]*memory.Memory) bool) {
		for len(memories) > 0 {
			n := 0
			for size := 0; n < min(len(memories), chunkMemories) && size < chunkBytes; n++ {
				size += len(memories[n].Text)
			}
			if !yield(memories[:n]) {
				return
			}
			memories = memories[n:]
		}
	}
}

// effort says where a point's vectors may come from.
type effort int

const (
	// reuseOnly takes what the index has for the same text and model, and embeds nothing.
	reuseOnly effort = iota
	// reuseOrEmbed embeds the rest.
	reuseOrEmbed
	// embedOrReuse falls back on the old vectors only if the embedder fails.
	embedOrReuse
)

// rejections say, by serial, why the embedder refused memories.
type rejections map[int64]error

func (s *Syncer) points(ctx context.Context, spec *vectorrepo.Spec, namespace string, memories []*memory.Memory, e effort) ([]vectorrepo.Point, rejections, error) {
	var older []int64
	for _, m := range memories {
		// A text that is newer than the revision came in that very transaction.
		if spec.Space != "" && m.TextID < m.Revision {
			older = append(older, m.Serial)
		}
	}
	stored, err := s.get(ctx, namespace, older)
	if err != nil {
		return nil, nil, err
	}
	points := make([]vectorrepo.Point, len(memories))
	var wanted []int
	for i, m := range memories {
		points[i] = PointOf(namespace, m, s.policy)
		points[i].Keywords = keywords.Document(m.SearchText(), m.Tags...)
		if old := stored[m.Serial]; old.TextID == m.TextID && old.Space == spec.Space && len(old.Dense) > 0 {
			points[i].Dense, points[i].Space = old.Dense, spec.Space
		}
		if e == embedOrReuse || e == reuseOrEmbed && points[i].Dense == nil {
			wanted = append(wanted, i)
		}
	}
	refused := rejections{}
	if s.builder.embeds(spec) {
		texts := lists.Map(wanted, func(i int) string { return text.Canonical(memories[i].SearchText()) })
		for j, result := range s.model.documents(ctx, texts) {
			point := &points[wanted[j]]
			if result.vectors != nil {
				point.Dense, point.Space = result.vectors, spec.Space
			} else if result.rejection != nil {
				refused[point.Serial] = result.rejection
			}
		}
	}
	return points, refused, nil
}
