package graphrepo

import (
	"context"
	"time"

	"github.com/stemma-memory/stemma/knowledge"
)

// Backlog is the work that the record owes: marks and purges to the index, and
// steps to itself. It is written in the transaction that causes it.
type Backlog interface {
	// Marks returns the pending marks that are due from one time up to and including another, earliest first.
	Marks(ctx context.Context, from, to time.Time, limit int) ([]Mark, error)
	// SetMarks reschedules marks, or clears those with a zero Due. It skips a
	// memory whose revision is no longer the mark's.
	SetMarks(ctx context.Context, namespace string, marks []Mark) error
	// Purges returns those that are due by a time, earliest first.
	Purges(ctx context.Context, by time.Time, limit int) ([]Purge, error)
	// SetPurge reschedules a purge, or removes it if its Due is zero.
	SetPurge(ctx context.Context, purge Purge) error
	// Sweeping returns the namespaces that have steps left.
	Sweeping(ctx context.Context) ([]string, error)
	// TotalPending is PendingCount over all namespaces.
	TotalPending(ctx context.Context) (int, error)
}

// Mark says that the index lacks a revision of a memory.
type Mark struct {
	Namespace        string
	Serial, Revision int64
	Due              time.Time
	Attempts         int
}

// Purge says that the index may still hold what a receipt has forgotten.
type Purge struct {
	Namespace string
	Seq       int64
	Receipt   string
	Serials   []int64
	// Gone is true if the memories were removed, and false if they were weakened.
	Gone     bool
	Due      time.Time
	Attempts int
}

// Step is one transaction's worth of forgetting. All steps of a request are
// stored before the first is taken, so any replica can finish them after a crash.
type Step struct {
	Seq     int64
	Receipt string
	Kind    string
	Source  string
	Serials []int64
	// Renamings hold only words of speakers who are not forgotten.
	Renamings []knowledge.Renaming
	// Before, unless 0, keeps a retraction from the statements that were written after it.
	Before int64
}

// Receipt says that something was forgotten, and not what.
type Receipt struct {
	ID                                     string
	Seq                                    int64
	At                                     time.Time
	Deleted, Weakened, Entities, Relations int
	Operation, Actor, Reason               string
	// Purged is true, on reading, if the receipt has no step and no purge left.
	Purged bool
}

// ReceiptReader finds receipts.
type ReceiptReader interface {
	// Receipts lists them in the order of their Seq.
	Receipts(ctx context.Context, after int64, limit int) ([]Receipt, error)
	// Receipt returns nil for an unknown id.
	Receipt(ctx context.Context, id string) (*Receipt, error)
}

// SweepWriter keeps the books of forgetting.
type SweepWriter interface {
	AddReceipt(ctx context.Context, receipt Receipt) error
	AddSteps(ctx context.Context, steps []Step) error
	// TakeStep removes and returns the step with the lowest Seq, or nil.
	TakeStep(ctx context.Context) (*Step, error)
	AddPurge(ctx context.Context, purge Purge) error
	// Clear removes up to limit of each thing that a namespace holds beside its
	// memories, trails and backlog, except one receipt. It returns how many went.
	Clear(ctx context.Context, keepReceipt string, limit int) (int, error)
}
