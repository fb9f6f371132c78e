package index

import (
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/vectorrepo"
)

var errRefused = errors.New("the test refused the points")

func TestASlowWriteIsIndexedWhole(t *testing.T) {
	r := newRig(t)
	stall := sync.OnceFunc(func() { time.Sleep(purgeBudget) })
	r.vectors.screen = func([]vectorrepo.Point) error { stall(); return nil }
	memories, work := r.write("a", text.MaxItems+1, time.Now())
	r.Syncer.Sync(t.Context(), "a", work, memories)
	equal(t, "the marks left", r.pending("a"), 0)
	equal(t, "the points", r.points("a", work.Serials), len(memories))
	equal(t, "the last memory says that it is pending", memories[text.MaxItems].Pending, false)
}

func TestWhatARequestFailsToIndexIsLeftToTheReconciler(t *testing.T) {
	r := newRig(t)
	r.vectors.screen = func([]vectorrepo.Point) error { return errRefused }
	memories, work := r.write("a", 3, time.Now())
	r.Syncer.Sync(t.Context(), "a", work, memories)
	equal(t, "the marks left", r.pending("a"), 3)
	equal(t, "a memory says that it is pending", memories[0].Pending, true)

	r.vectors.screen = nil
	r.settle()
	equal(t, "the marks left", r.pending("a"), 0)
	equal(t, "the points", r.points("a", work.Serials), 3)
}

func TestOneBadPointIsPutOffAlone(t *testing.T) {
	for name, fail := range map[string]func() error{
		"refused": func() error { return errRefused },
		"panics":  func() error { panic("a bug") },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			_, work := r.write("a", 40, time.Now())
			bad := work.Serials[17]
			r.vectors.screen = func(points []vectorrepo.Point) error {
				if slices.ContainsFunc(points, func(p vectorrepo.Point) bool { return p.Serial == bad }) {
					return fail()
				}
				return nil
			}
			start := time.Now()
			r.round()
			equal(t, "the points", r.points("a", work.Serials), 39)
			marks, err := r.outbox.DueMarks(t.Context(), time.Now().Add(time.Hour), 10)
			if err != nil || len(marks) != 1 || marks[0].Serial != bad || marks[0].Attempts != 1 || !marks[0].Due.After(start) {
				t.Errorf("got the marks %+v (%v), want the bad one, put off once", marks, err)
			}
		})
	}
}

func TestOneNamespacesBacklogHoldsUpNoOther(t *testing.T) {
	r := newRig(t)
	longAgo := time.Now().Add(-time.Hour)
	r.write("crowded", text.MaxItems, longAgo)
	r.write("crowded", text.MaxItems, longAgo.Add(time.Second))
	_, work := r.write("quiet", 1, longAgo.Add(time.Minute))
	r.round()
	equal(t, "the quiet namespace's points after one round", r.points("quiet", work.Serials), 1)
	equal(t, "the crowded one's marks", r.pending("crowded"), text.MaxItems)
}

func TestAPurgeBuriesPointsAndKeepsALateWriteOut(t *testing.T) {
	r := newRig(t)
	memories, written := r.write("a", 2, time.Now())
	r.Syncer.Sync(t.Context(), "a", written, memories)
	forgotten, err := r.store.Write(t.Context(), "a", func(tx *record.Tx) error {
		if err := tx.AddReceipt(t.Context(), graphrepo.Receipt{ID: "r", Seq: tx.Next().Seq, At: tx.Now}); err != nil {
			return err
		}
		return tx.BeginSweep(t.Context(), record.Sweep{Remove: []memory.Ref{memories[0].Ref()}}, "r")
	})
	must(t, err)
	equal(t, "the work left", r.pending("a"), 1)
	r.Syncer.Sync(t.Context(), "a", forgotten, nil)
	equal(t, "the work left", r.pending("a"), 0)

	r.Syncer.Sync(t.Context(), "a", written, memories)
	equal(t, "the forgotten one's points", r.points("a", written.Serials[:1]), 0)
	equal(t, "the other's", r.points("a", written.Serials[1:]), 1)
}

func TestRetriesBackOffToAMinute(t *testing.T) {
	for attempts, bounds := range map[int][2]time.Duration{
		0:    {250 * time.Millisecond, 500 * time.Millisecond},
		3:    {2 * time.Second, 4 * time.Second},
		1000: {30 * time.Second, time.Minute},
	} {
		before := time.Now()
		at := retries.After(attempts)
		if at.Sub(before) < bounds[0] || time.Until(at) > bounds[1] {
			t.Errorf("after %d attempts the pause is %v, want it within %v", attempts, at.Sub(before), bounds)
		}
	}
}
