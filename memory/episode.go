package memory

import (
	"cmp"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/text"
)

// A fact that is stated, denied and stated again is three memories with one key,
// each of which supersedes those before it. They are its episodes.

// maxEarlier is how many of the latest opposite episodes a saying supersedes.
const maxEarlier = 100

// Saying is one statement or denial of a fact.
type Saying struct {
	Text   string
	Denied bool
	At     time.Time
}

// Placement is where a saying goes among the episodes of its fact.
type Placement struct {
	// Target is the one that it adds to, or nil for a new one.
	Target *Record
	// Earlier are the opposite ones that it supersedes. Interrupted are those of them
	// that were also said after it, and Later the opposite ones that began after it.
	Earlier, Interrupted, Later []*Record
}

// Place does not depend on the order in which sayings arrive, except that of two at one instant the later arrival is the later.
func (s Saying) Place(episodes []*Record) (p Placement) {
	episodes = slices.SortedFunc(slices.Values(episodes), func(a, b *Record) int {
		return cmp.Or(a.since().Compare(b.since()), cmp.Compare(a.Serial, b.Serial))
	})
	separated := false
	for _, e := range episodes {
		opposite, begun := e.Speech.Denied != s.Denied, !e.since().After(s.At)
		ended := e.Status == Superseded && !e.Timeline.SupersededAt.After(s.At)
		switch {
		case opposite && !begun:
			p.Later, separated = append(p.Later, e), true
		case opposite:
			p.Earlier = append(p.Earlier, e)
			if !ended && e.Rank.ObservedAt.After(s.At) {
				p.Interrupted, separated = append(p.Interrupted, e), true
			}
		case p.Target == nil && !ended && (begun || !separated) && text.Fold(e.Text) == text.Fold(s.Text):
			p.Target = e
		}
	}
	p.Earlier = p.Earlier[max(0, len(p.Earlier)-maxEarlier):]
	p.Later = lists.First(p.Later, maxEarlier)
	return p
}

func (m *Memory) since() time.Time { return sightingsOf(m.Sightings, m.Rank)[0].At }
