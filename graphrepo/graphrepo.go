// Package graphrepo defines the store that holds the record. A store fetches,
// traverses and persists; it decides nothing.
package graphrepo

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/stemma-memory/stemma/memory"
)

// ErrUnusable marks a failure of Prepare that waiting won't mend, such as a
// wrong password or a newer format.
var ErrUnusable = errors.New("the graph store can't be used")

// ErrUnprepared marks a failure that Prepare mends: the store has been emptied,
// or restored to an older format, since it was prepared.
var ErrUnprepared = errors.New("the graph store has to be prepared")

// Store is safe for concurrent use. When it can't be reached, its errors have
// the code problem.Unavailable.
type Store interface {
	// Name is the kind of store, as /readyz shows it.
	Name() string
	// Prepare creates, checks or migrates the schema. It returns an id that stays with
	// the data, so that an index can tell which record it was built from.
	Prepare(ctx context.Context) (recordID string, err error)
	// IndexID names the index that the pending marks refer to, or is "". Any
	// other index has missed the changes whose marks were cleared meanwhile.
	IndexID(ctx context.Context) (string, error)
	SetIndexID(ctx context.Context, id string) error
	Ping(ctx context.Context) error
	Close() error

	// Namespaces lists those that hold anything but receipts, in order.
	Namespaces(ctx context.Context, after string, limit int) ([]string, error)
	// Read returns a reader of committed data. Its calls share no snapshot.
	Read(namespace string) Reader
	// View runs do on a namespace as it is at one moment, and changes nothing.
	// Writers may have to wait for it. It may run do again after a conflict.
	View(ctx context.Context, namespace string, do func(Reader, Position) error) error
	// Write runs do in a transaction that holds the namespace's lock, and
	// commits unless do fails. It may run do again after a conflict.
	Write(ctx context.Context, namespace string, lease Lease, do func(Tx, Turn) error) error
	// Touch records accesses. It never moves one back in time.
	Touch(ctx context.Context, namespace string, accesses map[int64]time.Time) error

	Backlog
	JobQueue
	Journal

	// ExpiredNamespace returns one that has a recall from before a time, or "".
	ExpiredNamespace(ctx context.Context, before time.Time) (string, error)
}

// Lease asks the namespace's clock for Count readings, none below Floor.
type Lease struct {
	Floor, Count int64
}

// Turn is what a transaction learns when it takes the lock.
type Turn struct {
	// First is the first of the leased readings.
	First int64
	// Sweeping is true if the namespace has steps left.
	Sweeping bool
}

// Reader reads one namespace.
type Reader interface {
	MemoryReader
	PartReader
	LineageReader
	SourceReader
	ConflictReader
	ReceiptReader
	GraphReader
	TransferReader
	ConversationReader
	SelectionReader
	RecallReader
	// PendingCount is the number of memories that the index has yet to write or purge.
	PendingCount(ctx context.Context) (int, error)
}

// Tx reads and changes one namespace.
type Tx interface {
	Reader
	MemoryWriter
	SweepWriter
	GraphWriter
	TransferWriter
	ConversationWriter
	JournalWriter
	RecallWriter
	// Extend lengthens the lease up to a reading.
	Extend(ctx context.Context, last int64) error
	// SetRevoked blocks a source, known or not, or lifts the block.
	SetRevoked(ctx context.Context, source string, revoked bool) error
}

// MemoryReader finds memories. What does not exist is left out of an answer.
type MemoryReader interface {
	Memories(ctx context.Context, serials []int64) ([]memory.Memory, error)
	// Named returns the memories that have any of the ids or fingerprints, each once.
	Named(ctx context.Context, ids, fingerprints []string) ([]memory.Memory, error)
	// Refs returns the memories that have any of the ids or serials, each once, and reads nothing else of them.
	Refs(ctx context.Context, ids []string, serials []int64) ([]memory.Ref, error)
	// Records returns memories and trails with their statements.
	Records(ctx context.Context, serials []int64) ([]*memory.Record, error)
	// List returns memories in the order of their serials.
	List(ctx context.Context, filter ListFilter) ([]memory.Memory, error)
	// Adjacent returns, for each memory, the two nearest by serial on each side that
	// have the same first source and kind. A fact has none. It looks at no more than window on each side.
	Adjacent(ctx context.Context, serials []int64, window int) ([]Adjacent, error)
	// Beliefs returns those of all memories, or with a time, of those accessed since.
	Beliefs(ctx context.Context, accessedSince time.Time) ([]Believed, error)
	// EachBelief visits those of all memories in the order of their serials, and holds only a page of them at a time.
	EachBelief(ctx context.Context, visit func(Believed)) error
}

// ListFilter selects a page of memories. An empty field filters nothing.
type ListFilter struct {
	Source string
	TagKey string
	// Topic is that of a claim. It can't be combined with Source.
	Topic  string
	Status memory.Status
	After  int64
	Limit  int
	// NewestFirst lists backwards, from the serial below After.
	NewestFirst bool
}

// Adjacent is a memory that is Offset steps after another, or before it if that is negative.
type Adjacent struct {
	memory.Memory
	To     int64
	Offset int
}

// Believed is a memory without its content.
type Believed struct {
	memory.Ref
	Belief memory.Belief
	Status memory.Status
}

// MemoryWriter changes memories. A method with a Stamp leaves a pending mark on each one.
type MemoryWriter interface {
	// Save stores records with their statements and links. It writes Status,
	// StaleSince, UnderminedSince and the access time of new records only, and never a Timeline.
	// With a zero Stamp, a stored record keeps its revision and its mark.
	Save(ctx context.Context, records []*memory.Record, stamp Stamp) error
	SetStatuses(ctx context.Context, statuses map[int64]memory.Status, stamp Stamp) error
	// SetVerdicts sets statuses with their timelines. With a zero Stamp it leaves no mark.
	SetVerdicts(ctx context.Context, verdicts map[int64]memory.Verdict, stamp Stamp) error
	// SetUndermined sets the UnderminedSince of memories.
	SetUndermined(ctx context.Context, since map[int64]int64) error
	// MarkStale sets StaleSince on all descendants of a memory.
	MarkStale(ctx context.Context, ancestor, since int64) error
	// MarkPending stamps the next limit memories, and returns their serials in order.
	MarkPending(ctx context.Context, after int64, limit int, stamp Stamp) ([]int64, error)
	// Remove deletes memories and trails with their statements and links, and
	// the sources that this leaves unused and that are not revoked.
	Remove(ctx context.Context, serials []int64) (Removal, error)
}

// Stamp is a new revision, and when the reconciler may take it up.
type Stamp struct {
	Revision int64
	Due      time.Time
}

// Removal is what removed memories had a bearing on.
type Removal struct {
	Topics     []string
	Superseded []int64
	// Trails is true if any of them had a trail as a parent.
	Trails bool
}

// Fallout is another name for Removal.
type Fallout = Removal

// Tie is a kind of link between memories.
type Tie int

// The ties.
const (
	DerivedFrom Tie = iota
	Supersedes
)

// LineageReader traverses links, in a number of round trips that does not grow with depth.
type LineageReader interface {
	// Ancestors and Descendants include trails and the start, each once.
	Ancestors(ctx context.Context, serial int64) ([]memory.Node, error)
	Descendants(ctx context.Context, serial int64) ([]memory.Node, error)
	// Kin returns the memories and trails, their descendants, and all ancestors of those, each once.
	Kin(ctx context.Context, serials []int64) ([]memory.Kin, error)
	// Derived returns all memories and trails that have parents.
	Derived(ctx context.Context) ([]memory.Node, error)
	// Trails returns all trails.
	Trails(ctx context.Context) ([]Trail, error)
	// Leading returns those of the candidates from which ties lead to the target.
	Leading(ctx context.Context, tie Tie, candidates []int64, target int64) ([]int64, error)
}

// Trail is what is left of a deleted memory.
type Trail struct {
	memory.Node
	// Followed is true if a memory derives from it directly.
	Followed bool
}

// Source is where statements came from.
type Source struct {
	ID       string
	Memories int
	Revoked  bool
}

// SourceReader finds sources. It leaves out those that only trails lead to.
type SourceReader interface {
	// Sources lists them in the order of their ids.
	Sources(ctx context.Context, after string, limit int) ([]Source, error)
	// Source returns nil for an unknown source.
	Source(ctx context.Context, id string) (*Source, error)
	// Revoked returns those of the ids that are revoked.
	Revoked(ctx context.Context, ids []string) ([]string, error)
	// Shared returns the memories and trails with statements from this source and from another.
	Shared(ctx context.Context, source string) ([]int64, error)
	// Dependents returns the memories and trails that the source stated, and
	// their descendants. With alone, it starts only from statements that are
	// Sole, and follows no link whose SoleSource is this source.
	Dependents(ctx context.Context, source string, alone bool) ([]memory.Ref, error)
}

// RivalPage selects a page of a topic's memories, strongest first.
type RivalPage struct {
	// Below is the Rank.SortKey at which the page before ended, or "".
	Below string
	// Except is the Claim.ValueKey of memories to leave out, or "".
	Except string
	Limit  int
}

// Ceiling is above the sort key of every memory on the page.
func (p RivalPage) Ceiling() string { return cmp.Or(p.Below, "~") }

// RivalSelector selects memories in any of these ways.
type RivalSelector struct {
	Serials []int64
	// Reaching selects, for each topic, those whose Timeline.Reach is at least the number.
	Reaching map[string]int64
	// Outranked selects those with that status that make one of the claims.
	Outranked []ClaimKeys
}

// ClaimKeys are a claim's Topic and ValueKey.
type ClaimKeys struct{ Topic, Value string }

// ConflictReader finds the memories whose statuses depend on each other.
type ConflictReader interface {
	// Rivals returns the given memories, and all that have one of their topics or of the given topics.
	Rivals(ctx context.Context, serials []int64, topics []string) ([]memory.Rival, error)
	// SomeRivals returns those that a selector names, each once, at a cost that does not grow with the others of their topics.
	SomeRivals(ctx context.Context, selector RivalSelector) ([]memory.Rival, error)
	// Strongest returns, for each topic, the first of its memories that are not superseded, in no order.
	Strongest(ctx context.Context, topics []string, page RivalPage) ([]memory.Rival, error)
	// Disputed lists, in order, the topics that have an outranked memory.
	Disputed(ctx context.Context, after string, limit int) ([]string, error)
	// Topics lists all of them, in order.
	Topics(ctx context.Context, after string, limit int) ([]string, error)
}
