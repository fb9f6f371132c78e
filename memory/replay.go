package memory

import (
	"cmp"
	"slices"
	"time"
)

// replay judges the rivals of one topic by going through what was observed, in
// order. Each status at a time therefore rests only on what was observed by then.
type replay struct {
	entrants []*entrant
	bySerial map[int64]*entrant
	// A memory that expires outranks none that does not. So those that last
	// have a contest of their own, and the others are judged by the contest of all.
	lasting, all contest
}

// contest holds the value that wins at the moment.
type contest struct {
	// winner is nil while none does. It is the strongest that gives its value.
	winner *entrant
	// byValue holds those that have been seen, superseded or not.
	byValue map[string][]*entrant
}

// event is a sighting of an entrant, or with a successor, its supersession.
type event struct {
	Observation
	*entrant
	sighting  int
	successor int64
}

func newReplay(entrants []*entrant) *replay {
	r := &replay{entrants: entrants, bySerial: map[int64]*entrant{}}
	r.lasting.byValue, r.all.byValue = map[string][]*entrant{}, map[string][]*entrant{}
	for _, e := range entrants {
		r.bySerial[e.Serial] = e
	}
	return r
}

func (r *replay) events() (events []event) {
	for _, e := range r.entrants {
		for i, s := range e.sightings() {
			events = append(events, event{Observation: s.Observation, entrant: e, sighting: i})
		}
		if links := e.supersessions(); len(links) > 0 {
			events = append(events, event{Observation: links[0].Observation, entrant: e, successor: links[0].Serial})
		}
	}
	// A write is seen before it supersedes.
	slices.SortFunc(events, func(a, b event) int {
		return cmp.Or(a.compare(b.Observation), cmp.Compare(a.successor, b.successor), cmp.Compare(a.Serial, b.Serial))
	})
	return events
}

// play takes the events from start to end. Either may be nil.
func (r *replay) play(start, end *time.Time) {
	events := r.events()
	if start != nil {
		for ; len(events) > 0 && events[0].At.Before(*start); events = events[1:] {
			if events[0].successor == 0 {
				r.enter(events[0])
			}
		}
		r.resume(*start)
	}
	for _, ev := range events {
		switch {
		case end != nil && ev.At.After(*end):
			return
		case ev.successor != 0:
			r.supersede(ev)
		default:
			r.sight(ev)
		}
	}
}

func (r *replay) contestsOf(e *entrant) []*contest {
	if e.Expires {
		return []*contest{&r.all}
	}
	return []*contest{&r.lasting, &r.all}
}

// judgeOf returns the contest that decides an entrant's status.
func (r *replay) judgeOf(e *entrant) *contest { return r.contestsOf(e)[0] }

func (r *replay) enter(ev event) {
	if !ev.seen {
		for _, c := range r.contestsOf(ev.entrant) {
			c.byValue[ev.value] = append(c.byValue[ev.value], ev.entrant)
		}
	}
	ev.see(ev.sighting)
}

// resume takes the state just before a time from the stored verdicts.
func (r *replay) resume(start time.Time) {
	for _, e := range r.entrants {
		if !e.seen {
			continue
		}
		e.status, e.timeline = Outranked, e.Timeline
		e.timeline.Periods = slices.DeleteFunc(slices.Clone(e.Timeline.Periods), func(p Period) bool { return !p.From.Before(start) })
		last := len(e.timeline.Periods) - 1
		switch {
		case e.Status == Superseded && e.Timeline.SupersededAt.Before(start):
			e.status = Superseded
		case last >= 0 && !e.timeline.Periods[last].endsBy(start.Add(-time.Nanosecond)):
			e.timeline.Periods[last].To = time.Time{}
			e.status, e.timeline = Current, Timeline{Periods: e.timeline.Periods}
			r.lasting.winner = stronger(r.lasting.winner, e)
		}
	}
	r.all.winner = r.lasting.winner
}

func stronger(a, b *entrant) *entrant {
	if b == nil || b.status == Superseded || !b.seen || a != nil && a.rank.compare(b.rank) >= 0 {
		return a
	}
	return b
}

func (r *replay) sight(ev event) {
	r.enter(ev)
	if ev.status == Superseded {
		return
	}
	written := ev.sightings()[ev.sighting].written()
	for _, c := range r.contestsOf(ev.entrant) {
		r.crown(c, stronger(c.winner, ev.entrant), ev.At, ev.Serial, written)
	}
	r.judge(ev.entrant, ev.At, 0, written)
}

// supersede takes an entrant out. If it was winning, only its successor or one
// that agrees with it can follow, so what it had outranked does not come back.
func (r *replay) supersede(ev event) {
	written := max(ev.Successors[ev.successor].Seq, ev.entrant.written)
	ev.become(Superseded, ev.At, ev.successor, written)
	for _, c := range r.contestsOf(ev.entrant) {
		if c.winner != ev.entrant {
			continue
		}
		heir := c.strongest(ev.value)
		successor := r.bySerial[ev.successor]
		contends := successor != nil && slices.Contains(r.contestsOf(successor), c) && stronger(nil, successor) != nil
		if contends {
			heir = stronger(heir, successor)
		}
		if c == &r.all {
			heir = stronger(heir, r.lasting.winner)
		}
		r.crown(c, heir, ev.At, ev.successor, written)
		if contends {
			r.judge(successor, ev.At, 0, written)
		}
	}
}

func (c *contest) strongest(value string) (best *entrant) {
	for _, e := range c.byValue[value] {
		best = stronger(best, e)
	}
	return best
}

// crown lets an entrant's value win, or none, and judges again those whose value has won or lost.
func (r *replay) crown(c *contest, e *entrant, at time.Time, cause, written int64) {
	before := c.winner
	c.winner = e
	if before != nil && e != nil && before.value == e.value {
		return
	}
	if e != nil {
		c.winner = c.strongest(e.value)
	}
	for _, winner := range []*entrant{before, e} {
		if winner == nil {
			continue
		}
		for _, other := range c.byValue[winner.value] {
			if r.judgeOf(other) == c {
				r.judge(other, at, cause, written)
			}
		}
	}
}

// judge compares an entrant with the winner of its contest. The winner is the cause if there is no other.
func (r *replay) judge(e *entrant, at time.Time, cause, written int64) {
	switch winner := r.judgeOf(e).winner; {
	case e.status == Superseded:
	case winner == nil:
		e.become(Outranked, at, cause, written)
	case winner.value == e.value:
		e.become(Current, at, 0, written)
	default:
		// A successor can lose by taking out the memory whose value it shared.
		if cause == 0 || cause == e.Serial {
			cause = winner.Serial
		}
		e.become(Outranked, at, cause, max(written, winner.written))
	}
}
