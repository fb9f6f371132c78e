package journal

import (
	"slices"
	"sync"

	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge"
)

// Fate is what the journal says of a statement or an assertion.
type Fate int

// The fates.
const (
	Kept Fate = iota
	// Removed and Buried are those of a memory's first statement, which stands for all of it.
	Removed
	Buried
	// Withdrawn is that of a statement which its memory has lost, or of an assertion.
	Withdrawn
)

// Index knows what entries have forgotten. It takes about 100 bytes for each thing, and is safe for concurrent use.
type Index struct {
	mu    sync.RWMutex
	fates map[string]ruling
	// resurrected has, by namespace and identity, the Seq of the last entry that brought it back.
	resurrected map[[2]string]int64
	// subjects and sources have, by namespace and name, the Seq of the last entry about it.
	subjects, sources map[[2]string]int64
}

type ruling struct {
	fate Fate
	seq  int64
}

// NewIndex returns an empty one.
func NewIndex() *Index {
	return &Index{fates: map[string]ruling{}, resurrected: map[[2]string]int64{}, subjects: map[[2]string]int64{}, sources: map[[2]string]int64{}}
}

// Add takes in an entry, in any order and any number of times.
func (x *Index) Add(e Entry) {
	x.mu.Lock()
	defer x.mu.Unlock()
	raise := func(latest map[[2]string]int64, name string) {
		key := [2]string{e.Namespace, name}
		latest[key] = max(latest[key], e.Seq)
	}
	identityOf := func(item Item) string { return item.Identity }
	for fate, identities := range map[Fate][]string{
		Removed: lists.Map(e.Removed, identityOf), Buried: lists.Map(e.Buried, identityOf), Withdrawn: append(lists.Map(e.Assertions, identityOf), e.Withdrawn...),
	} {
		for _, identity := range identities {
			if e.Operation == Resurrect {
				raise(x.resurrected, identity)
			} else if e.Seq > x.fates[identity].seq {
				x.fates[identity] = ruling{fate, e.Seq}
			}
		}
	}
	for _, key := range e.Subjects {
		raise(x.subjects, key)
	}
	if e.Source != "" {
		raise(x.sources, e.Source)
	}
}

// FateOf returns that of an identity in a namespace. What was forgotten in one is so in all, but for those where it was resurrected since.
func (x *Index) FateOf(namespace, identity string) Fate {
	x.mu.RLock()
	defer x.mu.RUnlock()
	if r := x.fates[identity]; r.seq > x.resurrected[[2]string{namespace, identity}] {
		return r.fate
	}
	return Kept
}

// Withholds reports whether an assertion has been forgotten, or in this namespace one of its subjects since it was made.
func (x *Index) Withholds(namespace string, a *knowledge.Assertion) bool {
	identity := AssertionItem(a).Identity
	if x.FateOf(namespace, identity) != Kept {
		return true
	}
	x.mu.RLock()
	defer x.mu.RUnlock()
	since := max(a.Seq, x.resurrected[[2]string{namespace, identity}])
	return slices.ContainsFunc(append(lists.Map(a.Named(), knowledge.Entity.Key), a.Key()), func(key string) bool {
		return x.subjects[[2]string{namespace, key}] > since
	})
}

// IsLastWord reports whether no later entry has revoked or restored an entry's source.
func (x *Index) IsLastWord(e Entry) bool {
	x.mu.RLock()
	defer x.mu.RUnlock()
	return x.sources[[2]string{e.Namespace, e.Source}] <= e.Seq
}

// IsResurrected reports whether an identity has been brought back into a namespace after a reading.
func (x *Index) IsResurrected(namespace, identity string, after int64) bool {
	x.mu.RLock()
	defer x.mu.RUnlock()
	return x.resurrected[[2]string{namespace, identity}] > after
}
