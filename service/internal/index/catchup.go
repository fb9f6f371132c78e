package index

import (
	"context"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/outage"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/jobs"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// With their jitter, retries come to at most half a second and a minute.
var retries = jobs.Backoff{First: 375 * time.Millisecond, Last: 45 * time.Second}

// catchUp indexes the memories of some marks, and returns how many marks it
// cleared or moved. A memory that fails is put off, and holds up no other. If
// the index as a whole fails, the marks stay as they are.
func (s *Syncer) catchUp(ctx context.Context, spec *vectorrepo.Spec, marks []record.Mark, embed bool) (moved int, err error) {
	byNamespace := map[string]map[int64]record.Mark{}
	for _, m := range marks {
		if _, busy := s.busy.Load(revisionKey{m.Namespace, m.Revision}); !busy {
			if byNamespace[m.Namespace] == nil {
				byNamespace[m.Namespace] = map[int64]record.Mark{}
			}
			byNamespace[m.Namespace][m.Serial] = m
		}
	}
	for namespace, marks := range byNamespace {
		memories, err := s.gather(ctx, namespace, lists.SortedKeys(marks), nil)
		if err != nil {
			return moved, err
		}
		for chunk := range chunks(slices.DeleteFunc(memories, func(m *memory.Memory) bool { return !m.Pending })) {
			e := reuseOrEmbed
			if !embed {
				e = reuseOnly
			} else if slices.ContainsFunc(chunk, func(m *memory.Memory) bool { return marks[m.Serial].State == record.Reembedding }) {
				e = embedOrReuse
			}
			outcomes, err := s.isolate(ctx, spec, namespace, chunk, e)
			if err != nil {
				return moved, err
			}
			next := make([]record.Mark, len(chunk))
			for i, m := range chunk {
				switch {
				case outcomes[i] == indexed:
					next[i] = markOf(m, record.Indexed)
				case outcomes[i] == rejected:
					next[i] = markOf(m, record.Rejected)
				case outcomes[i] == keywordsOnly && !(embed && s.builder.embeds(spec)):
					next[i] = markOf(m, record.AwaitingEmbedder)
				default:
					next[i] = markOf(m, record.Scheduled)
					next[i].Due = retries.After(marks[m.Serial].Attempts)
					next[i].Attempts = marks[m.Serial].Attempts + 1
				}
			}
			if s.outbox.SetMarks(ctx, namespace, next, record.BriefLockWait) != nil {
				break // The namespace is busy. Its marks come round again.
			}
			moved += len(next)
		}
	}
	return moved, nil
}

func (s *Syncer) isolate(ctx context.Context, spec *vectorrepo.Spec, namespace string, memories []*memory.Memory, e effort) ([]outcome, error) {
	points, refused, err := s.points(ctx, spec, namespace, memories, e)
	if err != nil {
		return make([]outcome, len(memories)), s.builder.ping(ctx, outage.CheckTimeout)
	}
	// Enough to find a few bad points. An index that refuses more is refusing them all.
	tries := 32
	outcomes, err := s.bisect(ctx, namespace, points, &tries)
	for i, o := range outcomes {
		if rejection := refused[points[i].Serial]; rejection != nil && o == keywordsOnly {
			outcomes[i] = rejected
			s.log.Warn("the embedder refuses a memory, which is found by keywords only until it is edited or reindexed",
				"namespace", namespace, "serial", points[i].Serial, "error", rejection)
		}
	}
	return outcomes, err
}

// bisect writes points, halving a batch that the index refuses until the culprits are alone.
func (s *Syncer) bisect(ctx context.Context, namespace string, points []vectorrepo.Point, tries *int) ([]outcome, error) {
	*tries--
	if *tries < 0 {
		return make([]outcome, len(points)), nil
	}
	refusal := s.upsert(ctx, namespace, points)
	if refusal == nil {
		return lists.Map(points, func(p vectorrepo.Point) outcome { return s.outcomeOf(&p) }), nil
	}
	if err := s.builder.ping(ctx, outage.CheckTimeout); err != nil {
		return nil, err
	}
	if len(points) == 1 {
		s.log.Warn("the vector store refused a memory, which will be tried again", "serial", points[0].Serial, "error", refusal)
		return []outcome{failed}, nil
	}
	left, err := s.bisect(ctx, namespace, points[:len(points)/2], tries)
	if err != nil {
		return nil, err
	}
	right, err := s.bisect(ctx, namespace, points[len(points)/2:], tries)
	return append(left, right...), err
}
