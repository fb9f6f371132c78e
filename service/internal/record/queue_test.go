package record

import (
	"testing"
	"time"

	"github.com/stemma-memory/stemma/internal/lists"
)

func namespacesOfNext(t *testing.T, q *MarkQueue) []string {
	t.Helper()
	marks, err := q.Next(t.Context(), time.Now())
	must(t, err)
	return lists.Map(marks, func(m Mark) string { return m.Namespace })
}

func TestTheQueueFindsOthersBehindABacklogThatNeverMoves(t *testing.T) {
	s, due := start(t, openGraph(t)), time.Now().Add(-time.Hour)
	add := func(namespace string, n int) {
		due = due.Add(time.Second)
		put(t, s, namespace, n, due)
	}
	for range lookAheadPages + 2 {
		add("stuck", 2)
	}
	add("long", 2)
	add("last", 1)
	put(t, s, "not due", 1, time.Now().Add(time.Hour))

	q := NewMarkQueue(NewOutbox(s), 2)
	for range 2 {
		equal(t, "the first call", namespacesOfNext(t, q), []string{"stuck", "stuck"})
		equal(t, "the second", namespacesOfNext(t, q), []string{"stuck", "stuck", "long", "long"})
		equal(t, "the third", namespacesOfNext(t, q), []string{"stuck", "stuck", "last"})
	}
}

func TestTheQueueSkipsNoMarkAtTheEndOfAPage(t *testing.T) {
	s, due := start(t, openGraph(t)), time.Now().Add(-time.Hour)
	put(t, s, "stuck", 2, due)
	put(t, s, "stuck", 1, due.Add(time.Second))
	put(t, s, "other", 1, due.Add(time.Second))
	equal(t, "the marks", namespacesOfNext(t, NewMarkQueue(NewOutbox(s), 3)), []string{"stuck", "stuck", "stuck", "other"})
}
