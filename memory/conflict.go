package memory

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/internal/text"
)

// Status says whether a memory still stands. It never depends on the clock.
type Status string

// The statuses.
const (
	Current    Status = "current"
	Superseded Status = "superseded"
	Outranked  Status = "outranked"
)

// Statuses lists them all.
var Statuses = []Status{Current, Superseded, Outranked}

// Claim gives a key a value. Memories that give one key different values conflict.
type Claim struct {
	Key   string `json:"key,omitzero"`
	Value string `json:"value,omitzero"`
}

// Check refuses a claim that is blank or too long.
func (c *Claim) Check() error {
	return cmp.Or(text.CheckName("claim.key", c.Key), text.Check("claim.value", c.Value, text.MaxText))
}

// Topic is the key in the form in which keys are compared, or "" for no claim.
func (c *Claim) Topic() string {
	if c == nil {
		return ""
	}
	return text.Canonical(c.Key)
}

// ValueKey is short, and the same for values that differ only in case or width. It is "" for no claim.
func (c *Claim) ValueKey() string {
	if c == nil {
		return ""
	}
	sum := sha256.Sum256([]byte(text.Fold(c.Value)))
	return hex.EncodeToString(sum[:12])
}

func (c *Claim) equal(other *Claim) bool {
	if c == nil || other == nil {
		return c == other
	}
	return c.Topic() == other.Topic() && c.ValueKey() == other.ValueKey()
}

// Rank decides a conflict, field by field.
type Rank struct {
	FirstHand      bool      `json:"first_hand,omitzero"`
	ObservedAt     time.Time `json:"observed_at,omitzero"`
	Corroborations int       `json:"corroborations,omitzero"`
	Written        int64     `json:"written,omitzero"`
}

func (r Rank) compare(other Rank) int {
	switch {
	case r.FirstHand == other.FirstHand:
		return cmp.Or(r.ObservedAt.Compare(other.ObservedAt),
			cmp.Compare(r.Corroborations, other.Corroborations), cmp.Compare(r.Written, other.Written))
	case r.FirstHand:
		return 1
	}
	return -1
}

// SortKey orders ranks as text, weakest first, so that a store can index them.
func (r Rank) SortKey() string {
	hand := 0
	if r.FirstHand {
		hand = 1
	}
	// Seconds are counted from before any date that can be written, so that none is negative.
	const epoch = 100_000_000_000
	return fmt.Sprintf("%d %012d.%09d %010d %019d", hand, r.ObservedAt.Unix()+epoch, r.ObservedAt.Nanosecond(), r.Corroborations, r.Written)
}

// Standing is the sort key of a memory among its rivals, or "" if it makes no claim.
func (m *Memory) Standing() string {
	if m.Claim == nil {
		return ""
	}
	return m.Rank.SortKey()
}

// Rival is the part of a memory that its status depends on.
type Rival struct {
	Ref
	Claim        *Claim
	Rank         Rank
	SupersededBy []int64
	Status       Status

	// Successors has an entry for each of SupersededBy.
	Successors map[int64]Successor
	// Sightings, Expires and Timeline are as the Memory has them.
	Sightings []Sighting
	Expires   bool
	Timeline  Timeline
}

// Successor is what a rival knows of a memory that supersedes it.
type Successor struct {
	// Observation is that of the link.
	Observation
	Expires bool
}

// Contests returns, for each topic, the rivals that are not superseded, strongest first.
func Contests(rivals []Rival) map[string][]Rival {
	contests := map[string][]Rival{}
	for _, r := range rivals {
		superseded := slices.ContainsFunc(r.SupersededBy, r.yieldsTo)
		if topic := r.Claim.Topic(); topic != "" && !superseded {
			contests[topic] = append(contests[topic], r)
		}
	}
	for _, contest := range contests {
		slices.SortFunc(contest, func(a, b Rival) int { return b.Rank.compare(a.Rank) })
	}
	return contests
}

// yieldsTo reports whether a link from a successor counts. A memory that expires supersedes none that does not.
func (r Rival) yieldsTo(successor int64) bool { return r.Expires || !r.Successors[successor].Expires }

// RivalsAsOf returns the rivals that had been observed by a time and were not yet
// superseded, with the ranks and statuses of that time. It needs all rivals of each topic.
func RivalsAsOf(rivals []Rival, at time.Time) (then []Rival) {
	for _, e := range replayAll(rivals, nil, &at) {
		if e.seen && e.status != Superseded {
			then = append(then, Rival{Ref: e.Ref, Claim: e.Claim, Rank: e.rank, Status: e.status, Expires: e.Expires})
		}
	}
	return then
}

// Judge returns the new status of each rival whose status must change. It needs all rivals of each topic.
func Judge(rivals []Rival) map[int64]Status {
	changes := map[int64]Status{}
	for _, e := range replayAll(rivals, nil, nil) {
		if e.status != e.Status {
			changes[e.Serial] = e.status
		}
	}
	return changes
}
