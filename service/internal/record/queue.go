package record

import (
	"context"
	"time"
)

// lookAheadPages bounds how much of a long backlog one call of Next reads.
const lookAheadPages = 8

// MarkQueue serves due marks so that one namespace's backlog holds up no other.
// It is for one goroutine.
type MarkQueue struct {
	outbox   *Outbox
	pageSize int
	// ahead is where the search for other namespaces goes on, or zero for right after the first page.
	ahead time.Time
}

// NewMarkQueue returns a queue that reads pageSize marks at a time.
func NewMarkQueue(o *Outbox, pageSize int) *MarkQueue {
	return &MarkQueue{outbox: o, pageSize: pageSize}
}

// Next returns the first page of the marks that are due by a time. If there
// are more, it adds up to a page of later ones from the namespaces that the
// first page lacks. Each call looks for those where the last one stopped.
func (q *MarkQueue) Next(ctx context.Context, by time.Time) ([]Mark, error) {
	first, err := q.outbox.DueMarks(ctx, by, q.pageSize)
	if err != nil {
		return nil, err
	}
	if next := q.after(first); next.IsZero() || next.After(q.ahead) {
		q.ahead = next
	}
	served := map[string]bool{}
	for _, m := range first {
		served[m.Namespace] = true
	}

	var others []Mark
	for pages := 0; pages < lookAheadPages && len(others) == 0 && !q.ahead.IsZero(); pages++ {
		page, err := q.outbox.marks(ctx, q.ahead, by, q.pageSize)
		if err != nil {
			return nil, err
		}
		for _, m := range page {
			if !served[m.Namespace] {
				others = append(others, m)
			}
		}
		q.ahead = q.after(page)
	}
	return append(first, others...), nil
}

// after returns where the next page starts, or zero if there is none. Marks are
// due to the millisecond, so pages overlap unless one millisecond fills a page.
func (q *MarkQueue) after(page []Mark) time.Time {
	if len(page) < q.pageSize {
		return time.Time{}
	}
	last := page[len(page)-1].Due
	if page[0].Due.Equal(last) {
		return last.Add(time.Millisecond)
	}
	return last
}
