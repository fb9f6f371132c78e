package memory

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// MaxPeriods is how many periods a memory keeps. Older ones are dropped.
const MaxPeriods = 1000

// Timeline is what its rivals and successors have made of a memory. It is zero
// for one that has no claim and is not superseded.
type Timeline struct {
	// Periods are those in which its status was current, whenever it expires.
	Periods      Periods   `json:"periods,omitzero"`
	SupersededAt time.Time `json:"superseded_at,omitzero"`
	// ReplacedBy is the serial of the memory that last superseded or outranked it, and
	// ReplacedSince the clock reading of that. Both are 0 while it is current.
	ReplacedBy    int64 `json:"replaced_by,omitzero"`
	ReplacedSince int64 `json:"replaced_since,omitzero"`
	// Reach is the last time at which a memory with a claim bears on its rivals, in
	// Unix microseconds. A change after that need not read it.
	Reach int64 `json:"reach,omitzero"`
}

// Verdict is a memory's status with its timeline.
type Verdict struct {
	Status   Status
	Timeline Timeline
}

// Equal reports whether the two say the same.
func (v Verdict) Equal(other Verdict) bool {
	a, b := v.Timeline, other.Timeline
	return v.Status == other.Status && a.Periods.Equal(b.Periods) && a.SupersededAt.Equal(b.SupersededAt) &&
		a.ReplacedBy == b.ReplacedBy && a.ReplacedSince == b.ReplacedSince && a.Reach == b.Reach
}

// Verdicts returns those that differ from what the rivals have.
//
// A topic without an entry in since is judged from its start, and needs all its
// rivals. One with an entry keeps its verdicts before that time. It needs the
// rivals whose Reach is no earlier, and all that share a value with one of those.
// None that has changed may have been observed before then, and CanResume must hold for each.
func Verdicts(rivals []Rival, since map[string]time.Time) map[int64]Verdict {
	changes := map[int64]Verdict{}
	for _, e := range replayAll(rivals, since, nil) {
		if verdict := e.verdict(); !verdict.Equal(Verdict{e.Status, e.Timeline}) {
			changes[e.Serial] = verdict
		}
	}
	return changes
}

// CanResume reports whether the rival's stored verdict says how it stood just before a time.
func (r *Rival) CanResume(start time.Time) bool {
	return !r.Expires && (!r.Since().Before(start) || r.Timeline.Reach < start.UnixMicro() || r.Timeline.Periods.Cover(start.Add(-time.Nanosecond)))
}

// Since is when the rival was first observed.
func (r *Rival) Since() time.Time { return sightingsOf(r.Sightings, r.Rank)[0].At }

// replayAll plays each topic's events, up to a time unless that is nil. A rival without a claim plays alone.
func replayAll(rivals []Rival, since map[string]time.Time, until *time.Time) (all []*entrant) {
	topics := map[string][]*entrant{}
	for i := range rivals {
		e := newEntrant(&rivals[i])
		all = append(all, e)
		if topic := e.Claim.Topic(); topic != "" {
			topics[topic] = append(topics[topic], e)
		} else {
			newReplay([]*entrant{e}).play(nil, until)
		}
	}
	for topic, entrants := range topics {
		var start *time.Time
		if t, resumes := since[topic]; resumes {
			start = &t
		}
		newReplay(entrants).play(start, until)
	}
	return all
}

// entrant is a rival during a replay.
type entrant struct {
	*Rival
	value string
	// rank is what its sightings so far add up to. corroborating counts the statements that are yet to be seen.
	rank          Rank
	corroborating int
	seen          bool
	// written is when its first sighting was made known.
	written int64

	status   Status
	timeline Timeline
	// blockers are the memories that have ended one of its periods, or kept one from starting.
	blockers []int64
}

func newEntrant(r *Rival) *entrant {
	e := &entrant{Rival: r, value: r.Claim.ValueKey()}
	for _, s := range e.sightings() {
		if s.First {
			e.corroborating++
		}
	}
	return e
}

func (e *entrant) sightings() []Sighting { return sightingsOf(e.Sightings, e.Rank) }

// see raises the entrant's rank by its i-th sighting.
func (e *entrant) see(i int) {
	sightings := e.sightings()
	s := sightings[i]
	if s.First {
		e.corroborating--
	}
	if !e.seen {
		e.seen, e.written = true, s.written()
	}
	if s.FirstHand || !e.rank.FirstHand {
		e.rank.FirstHand, e.rank.ObservedAt = s.FirstHand, s.At
	}
	e.rank.Corroborations, e.rank.Written = max(0, e.Rank.Corroborations-e.corroborating), max(e.rank.Written, s.Seq)
	if i == len(sightings)-1 {
		e.rank = e.Rank
	}
}

// supersessions returns the links that count, earliest first. None comes before the entrant's first sighting.
func (e *entrant) supersessions() (links []Supersession) {
	first := e.sightings()[0].Observation
	for _, serial := range e.SupersededBy {
		if !e.yieldsTo(serial) {
			continue
		}
		successor := e.Successors[serial]
		links = append(links, Supersession{serial, successor.Observation})
		if successor.compare(first) < 0 {
			links[len(links)-1].Observation = first
		}
	}
	slices.SortFunc(links, func(a, b Supersession) int { return cmp.Or(a.compare(b.Observation), cmp.Compare(a.Serial, b.Serial)) })
	return links
}

// become changes the status at a time. The cause is the memory that replaces it, if any.
func (e *entrant) become(status Status, at time.Time, cause, written int64) {
	t := &e.timeline
	if status != Current && cause != 0 && (len(e.blockers) == 0 || e.blockers[len(e.blockers)-1] != cause) {
		e.blockers = append(e.blockers, cause)
	}
	switch {
	case status == e.status:
		return
	case status == Current:
		t.Periods, t.ReplacedBy, t.ReplacedSince = t.Periods.add(Period{From: at}), 0, 0
	case e.status == Outranked:
		t.ReplacedBy = cause
	default:
		t.ReplacedBy, t.ReplacedSince = cause, max(written, e.written)
	}
	if last := len(t.Periods) - 1; e.status == Current {
		if t.Periods[last].To = at; !t.Periods[last].From.Before(at) {
			t.Periods = t.Periods[:last]
		}
	}
	if status == Superseded {
		t.SupersededAt = at
	}
	e.status, t.Reach = status, max(t.Reach, at.UnixMicro())
}

func (e *entrant) verdict() Verdict {
	t := e.timeline
	t.Periods = t.Periods[max(0, len(t.Periods)-MaxPeriods):]
	sightings := e.sightings()
	switch {
	case e.Claim == nil && e.status == Current:
		t = Timeline{}
	case e.Claim == nil:
		t.Reach = 0
	case e.status == Current || e.Expires:
		t.Reach = math.MaxInt64
	default:
		t.Reach = max(t.Reach, sightings[len(sightings)-1].At.UnixMicro())
	}
	return Verdict{e.status, t}
}
