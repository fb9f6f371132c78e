package record

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/outage"
)

// Grace is how long the reconciler leaves new index work to the request that caused it.
const Grace = 3 * time.Second

// IndexWork is what transactions have left for the index to do. It is in the outbox too.
type IndexWork struct {
	// Serials are the memories whose points must be written.
	Serials []int64
	Purges  []graphrepo.Purge
}

func (w *IndexWork) add(other IndexWork) {
	w.Serials = append(w.Serials, other.Serials...)
	w.Purges = append(w.Purges, other.Purges...)
}

// MarkState says why a memory waits for the index.
type MarkState int

// The states of a mark.
const (
	// Indexed memories wait for nothing. Setting this state clears the mark.
	Indexed MarkState = iota
	// Scheduled memories are taken up at the mark's Due.
	Scheduled
	// Rebuilding memories are those that a rebuild has yet to reach.
	Rebuilding
	// Reembedding memories are to get new vectors, even if the index has some.
	Reembedding
	// AwaitingEmbedder memories are findable by keywords, and lack their vectors.
	AwaitingEmbedder
	// Rejected memories are findable by keywords, and the embedder refuses their text.
	// They are not in line: only a change or a rebuild marks them anew.
	Rejected
)

// storedDue is part of the format. A store keeps one time for each mark and
// serves the earliest first, so a state is stored as its place in that order.
var storedDue = map[MarkState]time.Time{
	Indexed:          {},
	Rebuilding:       time.UnixMilli(1),
	Reembedding:      time.UnixMilli(2),
	AwaitingEmbedder: endOfTime,
	Rejected:         endOfTime.AddDate(0, 0, 1),
}

var endOfTime = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)

// Mark says that the index lacks a revision of a memory. Its Due counts only in the state Scheduled.
type Mark struct {
	graphrepo.Mark
	State MarkState
}

func decodeMark(stored graphrepo.Mark) Mark {
	for state, due := range storedDue {
		if stored.Due.Equal(due) {
			return Mark{stored, state}
		}
	}
	return Mark{stored, Scheduled}
}

func encodeMark(m Mark) graphrepo.Mark {
	if m.State != Scheduled {
		m.Due = storedDue[m.State]
	}
	return m.Mark
}

// Outbox is the work that the index has yet to do. It is written in the transaction that causes it.
type Outbox struct {
	store *Store
	graph graphrepo.Store
}

// NewOutbox returns a store's outbox.
func NewOutbox(s *Store) *Outbox { return &Outbox{store: s, graph: s.graph} }

// SetIndexID names the index that the marks refer to from now on.
func (o *Outbox) SetIndexID(ctx context.Context, id string) error { return o.graph.SetIndexID(ctx, id) }

// DueMarks returns the marks of rebuilds, and then those that are scheduled up to a time.
func (o *Outbox) DueMarks(ctx context.Context, by time.Time, limit int) ([]Mark, error) {
	return o.marks(ctx, storedDue[Rebuilding], by, limit)
}

// MarksIn returns marks in a state other than Scheduled.
func (o *Outbox) MarksIn(ctx context.Context, state MarkState, limit int) ([]Mark, error) {
	return o.marks(ctx, storedDue[state], storedDue[state], limit)
}

func (o *Outbox) marks(ctx context.Context, from, to time.Time, limit int) ([]Mark, error) {
	marks, err := o.graph.Marks(ctx, from, to, limit)
	return lists.Map(marks, decodeMark), err
}

// SetMarks changes the marks of memories that are still at the mark's revision. It gives up on a namespace that stays locked for wait.
func (o *Outbox) SetMarks(ctx context.Context, namespace string, marks []Mark, wait time.Duration) error {
	if len(marks) == 0 {
		return nil
	}
	return o.store.withLock(ctx, namespace, wait, func() error { return o.graph.SetMarks(ctx, namespace, lists.Map(marks, encodeMark)) })
}

// DuePurges returns the purges that are scheduled up to a time, earliest first.
func (o *Outbox) DuePurges(ctx context.Context, by time.Time, limit int) ([]graphrepo.Purge, error) {
	return o.graph.Purges(ctx, by, limit)
}

// PurgesOf returns all purges of a namespace.
func (o *Outbox) PurgesOf(ctx context.Context, namespace string) ([]graphrepo.Purge, error) {
	purges, err := o.graph.Purges(ctx, endOfTime, math.MaxInt32)
	return slices.DeleteFunc(purges, func(p graphrepo.Purge) bool { return p.Namespace != namespace }), err
}

// RetryPurge counts a failed attempt, and schedules the next.
func (o *Outbox) RetryPurge(ctx context.Context, p graphrepo.Purge, at time.Time) error {
	p.Due = at
	p.Attempts++
	return o.graph.SetPurge(ctx, p)
}

// FinishPurge takes a purge out of the outbox.
func (o *Outbox) FinishPurge(ctx context.Context, p graphrepo.Purge) error {
	p.Due = time.Time{}
	return o.graph.SetPurge(ctx, p)
}

// Pending counts the memories that the index has yet to write or purge.
func (o *Outbox) Pending(ctx context.Context) (int, error) { return o.graph.TotalPending(ctx) }

// Backlog returns Pending, and the age of the change that is next in line.
func (o *Outbox) Backlog(ctx context.Context) (pending int, lag time.Duration, err error) {
	if o.store.ID() == "" {
		return 0, 0, errors.New("the graph store has not been reached yet")
	}
	ctx, cancel := context.WithTimeout(ctx, outage.CheckTimeout)
	defer cancel()
	pending, err = o.Pending(ctx)
	if err != nil || pending == 0 {
		return pending, 0, err
	}
	// A namespace's clock follows the server's, in microseconds.
	now := time.Now().UnixMicro()
	since := now
	marks, markErr := o.DueMarks(ctx, endOfTime, 1)
	for _, mark := range marks {
		since = min(since, mark.Revision)
	}
	purges, purgeErr := o.DuePurges(ctx, endOfTime, 1)
	for _, purge := range purges {
		since = min(since, purge.Seq)
	}
	return pending, time.Duration(now-since) * time.Microsecond, errors.Join(markErr, purgeErr)
}
