package selection

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/mention"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

// pageSize is how many memories a scan holds at once.
const pageSize = 1000

// Scan is a selector in one namespace.
type Scan struct {
	Selector
	reader graphrepo.Reader
	now    time.Time
	// names has a condition for mentions and one for entity, if they are given.
	names []nameCondition
	// entity is the key of the one that the selector names, or "".
	entity string
}

// In looks up what the selector names. An unknown entity is problem.NotFound.
func (s Selector) In(ctx context.Context, r graphrepo.Reader, now time.Time) (*Scan, error) {
	scan := &Scan{Selector: s, reader: r, now: now}
	if s.Mentions != nil {
		scan.names = append(scan.names, nameCondition{words: mention.New(s.Mentions)})
	}
	if s.Entity == nil {
		return scan, nil
	}
	return scan, scan.addEntity(ctx, knowledge.Reference(*s.Entity))
}

// Each calls do with the selected memories after a serial, in order, a page at a time, until it returns false.
func (s *Scan) Each(ctx context.Context, after int64, do func([]memory.Memory) (more bool, err error)) error {
	for after >= 0 {
		page, next, err := s.candidates(ctx, after)
		if err != nil {
			return err
		}
		page, err = s.ofSources(ctx, slices.DeleteFunc(page, func(m memory.Memory) bool { return m.Serial <= after || !s.passes(&m, s.now) }))
		if err != nil {
			return err
		}
		slices.SortFunc(page, func(a, b memory.Memory) int { return cmp.Compare(a.Serial, b.Serial) })
		if more, err := do(page); !more || err != nil {
			return err
		}
		after = next
	}
	return nil
}

// candidates returns a page of the memories that have the ids and the names, and where the next page begins, or -1.
func (s *Scan) candidates(ctx context.Context, after int64) (page []memory.Memory, next int64, err error) {
	if len(s.names) > 0 && s.IDs == nil {
		return s.scanWords(ctx, after)
	}
	next = -1
	if s.IDs != nil {
		if page, err = s.reader.Named(ctx, s.IDs, nil); err != nil || len(s.names) == 0 {
			return page, next, err
		}
		page, err = s.withNames(ctx, page)
		return page, next, err
	}
	filter := graphrepo.ListFilter{After: after, Limit: pageSize}
	if len(s.SourceIDs) == 1 {
		filter.Source = s.SourceIDs[0]
	}
	if s.Tags != nil {
		filter.TagKey = text.Canonical(s.Tags[0])
	}
	// A read that meets a deletion may be short, so only an empty one is the last.
	page, err = s.reader.List(ctx, filter)
	if len(page) > 0 {
		next = page[len(page)-1].Serial
	}
	return page, next, err
}

func (s *Scan) ofSources(ctx context.Context, page []memory.Memory) ([]memory.Memory, error) {
	if s.SourceIDs == nil {
		return page, nil
	}
	wanted, stated := lists.Set(s.SourceIDs), map[int64]bool{}
	var unsure []int64
	for _, m := range page {
		stated[m.Serial] = slices.ContainsFunc(m.Sources, func(id string) bool { return wanted[id] })
		if !stated[m.Serial] && m.MoreSources > 0 {
			unsure = append(unsure, m.Serial)
		}
	}
	if len(unsure) > 0 {
		more, err := s.reader.StatedBy(ctx, unsure, s.SourceIDs)
		if err != nil {
			return nil, err
		}
		maps.Copy(stated, lists.Set(more))
	}
	return slices.DeleteFunc(page, func(m memory.Memory) bool { return !stated[m.Serial] }), nil
}
