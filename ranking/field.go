package ranking

import (
	"cmp"
	"slices"

	"github.com/stemma-memory/stemma/internal/keywords"
	"github.com/stemma-memory/stemma/internal/lists"
)

// ordinaryRank is the place from which a match says nothing about what is around it.
const ordinaryRank = 30

// field holds the candidates of one search, since many signals compare them.
type field struct {
	Query
	entries  []*entry
	asksWhen bool
	// namesSpeaker is true if the query names someone who speaks in the candidates.
	namesSpeaker bool
	bySource     map[string][]*entry
}

// entry is a candidate whose text has been read.
type entry struct {
	*Candidate
	cues
	excerpt string
	terms   keywords.Match
	// match joins meaning and keywords, and excess is how far it is above an ordinary one.
	match, excess float64
	// speaker is "" unless the text is a turn in a dialogue. named is true if the query names the speaker.
	speaker       string
	named         bool
	before, after [2]*entry
}

func newField(q Query, candidates []*Candidate) *field {
	f := &field{Query: q, asksWhen: asksWhen(q.Text), bySource: map[string][]*entry{}}
	entries := make(map[*Candidate]*entry, len(candidates))
	for _, c := range candidates {
		e := f.read(c)
		entries[c], f.entries = e, append(f.entries, e)
		f.bySource[c.Source] = append(f.bySource[c.Source], e)
	}
	ordinary := f.ordinaryMatch()
	for _, e := range f.entries {
		e.excess = max(0, e.match-ordinary)
		for i := range e.before {
			e.before[i], e.after[i] = entries[e.Before[i]], entries[e.After[i]]
		}
	}
	f.findSpeakers()
	return f
}

func (f *field) read(c *Candidate) *entry {
	e := &entry{Candidate: c, excerpt: excerpt(f.Keywords, c.Text)}
	e.terms = f.Keywords.Match(e.passage(), c.Tags...)
	e.match = f.Keywords.Share(e.terms)
	if f.HasVector {
		e.match = 0.6*c.Meaning + 0.4*e.match
	}
	speaker, body := cutSpeaker(e.passage())
	e.speaker, e.cues = speaker, readCues(body)
	return e
}

// passage is the part of the text that the signals read.
func (e *entry) passage() string { return cmp.Or(e.excerpt, e.Text) }

func (f *field) ordinaryMatch() float64 {
	if len(f.entries) == 0 {
		return 0
	}
	matches := lists.Map(f.entries, func(e *entry) float64 { return e.match })
	slices.Sort(matches)
	return matches[max(0, len(matches)-ordinaryRank)]
}

// findSpeakers keeps a "Name:" as a speaker only if some source has it beside another one.
func (f *field) findSpeakers() {
	named := map[string]bool{}
	for _, entries := range f.bySource {
		speakers := lists.Set(lists.Map(entries, func(e *entry) string { return e.speaker }))
		if delete(speakers, ""); len(speakers) < 2 {
			continue
		}
		for speaker := range speakers {
			if _, known := named[speaker]; !known {
				named[speaker] = mentions(f.Text, speaker)
			}
		}
	}
	for _, e := range f.entries {
		isNamed, speaks := named[e.speaker]
		if !speaks {
			e.speaker = ""
		}
		e.named, f.namesSpeaker = isNamed, f.namesSpeaker || isNamed
	}
}

func (e *entry) isTurn() bool { return e.speaker != "" }

// lends reports whether a memory's match says something about another of its
// source. In a dialogue it does. Of two plain statements it does only if the
// second adds words of the query, since a source may state unrelated facts.
func (f *field) lends(from, to *entry) bool {
	if from == nil || from == to || f.Isolated {
		return false
	}
	return from.isTurn() && to.isTurn() || from == to.before[0] && from.asks || !to.terms.Without(from.terms).Empty()
}

// loan is the most excess that any of the others lends to e.
func (f *field) loan(e *entry, others ...*entry) (most float64) {
	for _, other := range others {
		if f.lends(other, e) {
			most = max(most, other.excess)
		}
	}
	return most
}

// inContext puts what a reply replies to before it.
func (e *entry) inContext() string {
	if previous := e.before[0]; previous != nil && (e.isTurn() || previous.asks) {
		return ending(previous.Text) + "\n" + e.passage()
	}
	return e.passage()
}
