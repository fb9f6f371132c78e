package memory

import (
	"cmp"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/internal/lists"
)

// MaxSightings is how many times of observation a statement keeps: its first and its latest.
// A memory keeps as many from first-hand statements, and as many from second-hand ones.
const MaxSightings = 256

// Observation is when a write says that it learnt something, with the clock reading of that write.
type Observation struct {
	At  time.Time `json:"at"`
	Seq int64     `json:"seq"`
}

func (o Observation) compare(other Observation) int {
	return cmp.Or(o.At.Compare(other.At), cmp.Compare(o.Seq, other.Seq))
}

// Observations returns the times at which the statement was observed, in order.
func (s *Statement) Observations() []Observation {
	if len(s.Heard) > 0 {
		return s.Heard
	}
	return []Observation{{s.Trust.ObservedAt, s.Written}}
}

// hear notes a repeat. One of a time that is known takes its place.
func (s *Statement) hear(o Observation) {
	heard := slices.DeleteFunc(slices.Clone(s.Observations()), func(known Observation) bool { return known.At.Equal(o.At) })
	if len(heard) > 0 {
		heard = append(heard, o)
		slices.SortFunc(heard, Observation.compare)
		s.Heard = firstAndLatest(heard)
	}
}

func firstAndLatest[T any](ordered []T) []T {
	if extra := len(ordered) - MaxSightings; extra > 0 {
		return slices.Delete(ordered, 1, 1+extra)
	}
	return ordered
}

// Sighting is an observation of a memory's text.
type Sighting struct {
	Observation
	// Statement is the Seq of the one that was observed, and First is true of its earliest sighting.
	Statement int64 `json:"statement"`
	First     bool  `json:"first,omitzero"`
	FirstHand bool  `json:"first_hand,omitzero"`
}

// written is when the sighting was made known. Sending a statement again does not move that.
func (s Sighting) written() int64 {
	if s.First {
		return s.Statement
	}
	return s.Seq
}

func byObservation(a, b Sighting) int { return a.compare(b.Observation) }

// sightingsOf fills in the one sighting of a memory that stores none.
func sightingsOf(stored []Sighting, rank Rank) []Sighting {
	if len(stored) > 0 {
		return stored
	}
	return []Sighting{{Observation: Observation{rank.ObservedAt, rank.Written}, Statement: rank.Written, First: true, FirstHand: rank.FirstHand}}
}

// withSightings returns known sightings with those of some statements, which replace any that they had.
func withSightings(known []Sighting, statements []*Statement) []Sighting {
	replaced := lists.Set(lists.Map(statements, func(s *Statement) int64 { return s.Seq }))
	byHand := map[bool][]Sighting{}
	for _, s := range known {
		if !replaced[s.Statement] {
			byHand[s.FirstHand] = append(byHand[s.FirstHand], s)
		}
	}
	for _, s := range statements {
		hand := s.Trust.SourceType.FirstHand()
		for i, o := range s.Observations() {
			byHand[hand] = append(byHand[hand], Sighting{Observation: o, Statement: s.Seq, First: i == 0, FirstHand: hand})
		}
	}
	var all []Sighting
	for _, sightings := range byHand {
		slices.SortFunc(sightings, byObservation)
		all = append(all, firstAndLatest(sightings)...)
	}
	slices.SortFunc(all, byObservation)
	return all
}

// Supersession is a link between a memory and one that it supersedes, seen from either end.
type Supersession struct {
	// Serial is that of the other end.
	Serial int64 `json:"serial"`
	// Observation is that of the earliest write that named the link.
	Observation
}

// Supersessions returns the memories that the statement supersedes. Where it
// does not say since when, as in format 1, that is its first observation.
func (s *Statement) Supersessions() []Supersession {
	links := make([]Supersession, len(s.Supersedes))
	for i, serial := range s.Supersedes {
		links[i] = Supersession{serial, s.FirstObservation()}
		if i < len(s.SupersedesSince) {
			links[i].Observation = s.SupersedesSince[i]
		}
	}
	return links
}

// FirstObservation is the statement's earliest, with the clock reading at which the statement was first made.
func (s *Statement) FirstObservation() Observation { return Observation{s.Observations()[0].At, s.Seq} }

// Supersede adds links to the statement's, or moves those that it has to an earlier time.
func (s *Statement) Supersede(serials []int64, since Observation) {
	links := s.Supersessions()
	for _, serial := range serials {
		links = append(links, Supersession{serial, since})
	}
	s.Supersedes, s.SupersedesSince = nil, nil
	for _, link := range earliest(links) {
		s.Supersedes, s.SupersedesSince = append(s.Supersedes, link.Serial), append(s.SupersedesSince, link.Observation)
	}
}

// earliest keeps one link to each memory, in the order of their serials.
func earliest(links []Supersession) []Supersession {
	slices.SortFunc(links, func(a, b Supersession) int { return cmp.Or(cmp.Compare(a.Serial, b.Serial), a.compare(b.Observation)) })
	return slices.CompactFunc(links, func(a, b Supersession) bool { return a.Serial == b.Serial })
}
