package record

import (
	"testing"
	"time"

	"github.com/stemma-memory/stemma/internal/lists"
)

func states(marks []Mark) []MarkState {
	return lists.Map(marks, func(m Mark) MarkState { return m.State })
}

func TestMarksAreServedByStateAndThenByTime(t *testing.T) {
	s, ctx, now := start(t, openGraph(t)), t.Context(), time.Now()
	outbox := NewOutbox(s)
	put(t, s, "a", 6, now)
	marks, err := outbox.DueMarks(ctx, now, 10)
	must(t, err)
	for i, state := range []MarkState{Scheduled, Scheduled, AwaitingEmbedder, Reembedding, Rebuilding, Indexed} {
		marks[i].State = state
	}
	marks[0].Due = now.Add(time.Hour)
	must(t, outbox.SetMarks(ctx, "a", marks, LockWait))

	due, err := outbox.DueMarks(ctx, now, 10)
	must(t, err)
	equal(t, "what is due", states(due), []MarkState{Rebuilding, Reembedding, Scheduled})
	parked, err := outbox.MarksIn(ctx, AwaitingEmbedder, 10)
	must(t, err)
	equal(t, "what waits for the embedder", states(parked), []MarkState{AwaitingEmbedder})
	pending, err := outbox.Pending(ctx)
	must(t, err)
	equal(t, "the backlog", pending, 5)
}

func TestAnOlderRevisionClearsNoMark(t *testing.T) {
	s, ctx := start(t, openGraph(t)), t.Context()
	outbox := NewOutbox(s)
	put(t, s, "a", 1, time.Now())
	old, err := outbox.DueMarks(ctx, time.Now(), 10)
	must(t, err)
	_, err = outbox.MarkAll(ctx, Rebuilding)
	must(t, err)

	old[0].State = Indexed
	must(t, outbox.SetMarks(ctx, "a", old, LockWait))
	left, err := outbox.DueMarks(ctx, time.Now(), 10)
	must(t, err)
	equal(t, "the marks", states(left), []MarkState{Rebuilding})
}

func TestMarkNextReachesEveryMemoryInSmallSteps(t *testing.T) {
	s, ctx := start(t, openGraph(t)), t.Context()
	outbox := NewOutbox(s)
	for namespace, n := range map[string]int{"a": 4, "b": 1, "c": 3} {
		put(t, s, namespace, n, time.Now())
	}
	var totals []int
	for at := (Position{}); len(totals) == 0 || at != (Position{}); {
		var err error
		at, err = outbox.MarkNext(ctx, Rebuilding, at, 2)
		must(t, err)
		marks, err := outbox.MarksIn(ctx, Rebuilding, 100)
		must(t, err)
		totals = append(totals, len(marks))
	}
	equal(t, "the marks after each step", totals, []int{2, 4, 4, 5, 7, 8, 8})
}
