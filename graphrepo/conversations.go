package graphrepo

import (
	"context"
	"time"

	"github.com/stemma-memory/stemma/memory"
)

// Conversation counts what a store has under a memory.Place's Conversation.
type Conversation struct {
	// Next is the position after the last that is taken, or 0.
	Next int
	JobCounts
}

// JobCounts counts the jobs that are due at some time, and those that are not.
type JobCounts struct{ Pending, Failed int }

// Job says that a language model has yet to read a turn. It holds no text.
type Job struct {
	Namespace string `json:"-"`
	// Turn is a serial, and identifies the job. Previous is that of the turn before it, or 0.
	Turn         int64  `json:"turn"`
	Previous     int64  `json:"previous,omitzero"`
	Conversation string `json:"conversation"`
	Zone         string `json:"zone"`
	// Due is the end of its lease while it runs, and zero once it has been given up.
	Due time.Time `json:"due,omitzero"`
	// Attempts counts those that have begun. Failure is the cause of the last that failed.
	Attempts int    `json:"attempts,omitzero"`
	Failure  string `json:"failure,omitzero"`
}

// JobSelector selects jobs by their turns if it has any, and otherwise a page in the order of their turns.
type JobSelector struct {
	Turns []int64
	// Conversation is "" for all. Failing leaves out those without a Failure.
	Conversation string
	Failing      bool
	After        int64
	Limit        int
}

// Bar says that the fact with a key was forgotten at a clock reading, so that no
// job of an earlier turn may bring it back. Bars last as long as their namespace has jobs.
type Bar struct {
	Key string `json:"key"`
	Seq int64  `json:"seq"`
}

// AboutWindow is how many of an entity's newest assertions About looks through.
const AboutWindow = 10_000

// AboutFilter selects a page of the facts and notes that assert an entity or one of its relations.
type AboutFilter struct {
	Entity string
	// Owner, unless "", leaves out the facts of other owners, and finds its own beyond the window.
	Owner string
	// Outdated includes the superseded and the outranked.
	Outdated bool
	// Before is above the AboutOrder of every memory on the page.
	Before int64
	Limit  int
}

// DurableFirst is above every serial.
const DurableFirst = 1 << 60

// AboutOrder is highest for the newest durable memory.
func AboutOrder(m *memory.Memory) int64 {
	if m.Belief.Contenders[len(m.Belief.Contenders)-1].Durable {
		return DurableFirst + m.Serial
	}
	return m.Serial
}

// ConversationReader reads what conversations add to a namespace.
type ConversationReader interface {
	// Conversations has an entry for each key.
	Conversations(ctx context.Context, keys []string) (map[string]Conversation, error)
	// Places returns those of a conversation that have one of the positions or messages, each once.
	Places(ctx context.Context, conversation string, positions []int, messages []string) ([]memory.Place, error)
	// PlacesAfter lists those of all conversations in the order of their Seq.
	PlacesAfter(ctx context.Context, seq int64, limit int) ([]memory.Place, error)
	Jobs(ctx context.Context, selector JobSelector) ([]Job, error)
	// Bars returns those with the keys. BarsAfter lists all in the order of their keys.
	Bars(ctx context.Context, keys []string) ([]Bar, error)
	BarsAfter(ctx context.Context, key string, limit int) ([]Bar, error)
	// FactsOf returns the facts that derive directly from any of the turns, each once.
	FactsOf(ctx context.Context, turns []int64) ([]memory.Memory, error)
	// About returns memories by falling AboutOrder.
	About(ctx context.Context, filter AboutFilter) ([]memory.Memory, error)
}

// ConversationWriter changes that.
type ConversationWriter interface {
	// AddPlaces takes places whose positions are free.
	AddPlaces(ctx context.Context, places []memory.Place) error
	// PutJobs adds jobs, or replaces those of the same turns.
	PutJobs(ctx context.Context, jobs []Job) error
	// DeleteJobs deletes those of some turns, and with the last job all bars.
	DeleteJobs(ctx context.Context, turns []int64) error
	// PutBars adds bars or raises their Seq, unless the namespace has no job.
	PutBars(ctx context.Context, bars []Bar) error
}

// JobQueue finds jobs in all namespaces.
type JobQueue interface {
	// NextJob returns the earliest that is due by a time, in the first namespace after one that has any, or nil.
	NextJob(ctx context.Context, afterNamespace string, by time.Time) (*Job, error)
	CountJobs(ctx context.Context) (JobCounts, error)
}
