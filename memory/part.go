package memory

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/text"
)

// digest names a text in a Statement's Key.
func digest(content string) string {
	sum := sha256.Sum256([]byte(text.Canonical(content)))
	return hex.EncodeToString(sum[:16])
}

// laterKey is the Key of a statement that is not the first of its text.
func laterKey(digest, source string) string { return digest + ":" + source }

// everyKey is the prefix that all keys have.
const everyKey = ""

// Head is a stored memory without its statements and its history.
type Head struct {
	Memory
	// Amendments has no events.
	Amendments  Amendments
	Links       []PlacedLink
	HasChildren bool
	// Asserts is true if any of its statements has made an assertion.
	Asserts bool
}

// part is what a partial record knows besides the statements that it holds.
type part struct {
	asserts bool
	// links are the stored ones, by parent.
	links        map[int64]PlacedLink
	nextPosition int
	// These have been supplied, whether or not the store had anything for them.
	keys, prefixes, sources map[string]bool
}

// Open returns a partial record, which holds only the statements that it is
// supplied with, and only new events. It can be applied to, amended and saved at
// a cost that does not grow with its history. Compute, History, Links, Retract
// and Bury are for whole records.
func (h Head) Open() *Record {
	r := &Record{Memory: h.Memory, Amendments: h.Amendments, HasChildren: h.HasChildren, stored: []Statement{}}
	r.part = &part{
		asserts: h.Asserts, links: make(map[int64]PlacedLink, len(h.Links)),
		keys: map[string]bool{}, prefixes: map[string]bool{}, sources: map[string]bool{},
	}
	r.part.place(h.Links)
	return r
}

func (p *part) place(links []PlacedLink) {
	for _, link := range links {
		p.links[link.Parent] = link
		p.nextPosition = max(p.nextPosition, link.Position+1)
	}
}

// Need selects statements of one memory.
type Need struct {
	Keys []string
	// Prefixes select the statements whose keys begin with them.
	Prefixes []string
	// Sources select the Debut of each.
	Sources []string
}

// Empty reports whether it selects nothing.
func (n Need) Empty() bool { return len(n.Keys)+len(n.Prefixes)+len(n.Sources) == 0 }

// Join returns what either selects.
func (n Need) Join(other Need) Need {
	return Need{append(n.Keys, other.Keys...), append(n.Prefixes, other.Prefixes...), append(n.Sources, other.Sources...)}
}

// Distinct returns the need with each name once.
func (n Need) Distinct() Need {
	return Need{lists.Distinct(n.Keys), lists.Distinct(n.Prefixes), lists.Distinct(n.Sources)}
}

// NeedToAmend returns what a partial record must be supplied with before Amend or Supersedes.
func (r *Record) NeedToAmend() Need {
	if r.part == nil || r.firstOf(r.TextID) != nil {
		return Need{}
	}
	return Need{Keys: []string{digest(r.Text)}}
}

// NeedToApply returns what a partial record must be supplied with before a write
// is applied. What comes may show that it needs more, so ask until it is empty.
func (r *Record) NeedToApply(w Write, at Moment) Need {
	p := r.part
	if p == nil || p.prefixes[everyKey] {
		return Need{}
	}
	source, textKey := cmp.Or(w.Source, r.ID), digest(w.Text)
	need := r.NeedToAmend()
	need.Keys = append(need.Keys, unsupplied(p.keys, textKey, laterKey(textKey, source))...)
	if r.MoreSources > 0 && !r.hasSource(source) {
		need.Sources = unsupplied(p.sources, source)
	}
	if !need.Empty() {
		return need
	}

	var prefixes []string
	// An edit puts the assertions of one text to sleep, and wakes those of the other.
	current := r.firstOf(r.TextID)
	first, own := r.find(textKey, source)
	if p.asserts && first != current {
		for _, s := range []*Statement{current, first} {
			if s != nil && !s.Sole {
				prefixes = append(prefixes, s.Key)
			}
		}
	}
	if own != nil {
		after := *own
		after.absorb(w, at)
		if !first.Sole && !first.tally().outlasts(own, &after) {
			prefixes = append(prefixes, textKey)
		}
		// Parents are in the order of the statements that name them, so an old statement's new parent may go in the middle.
		if len(after.Parents) > len(own.Parents) && len(p.links) > 0 {
			prefixes = []string{everyKey}
		}
	}
	return Need{Prefixes: unsupplied(p.prefixes, prefixes...)}
}

func unsupplied(supplied map[string]bool, names ...string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return supplied[name] })
}

// Supply gives a partial record the stored statements that a need selects.
func (r *Record) Supply(need Need, statements []Statement) error {
	for _, key := range need.Keys {
		r.part.keys[key] = true
	}
	for _, prefix := range need.Prefixes {
		r.part.prefixes[prefix] = true
	}
	for _, source := range need.Sources {
		r.part.sources[source] = true
	}
	statements = slices.DeleteFunc(slices.Clone(statements), func(s Statement) bool { return r.Statement(s.Seq) != nil })
	slices.SortFunc(statements, bySeq)
	statements = slices.CompactFunc(statements, func(a, b Statement) bool { return a.Seq == b.Seq })
	r.Statements, r.stored = append(r.Statements, statements...), append(r.stored, statements...)
	slices.SortFunc(r.Statements, bySeq)
	slices.SortFunc(r.stored, bySeq)
	// Every need includes this statement until the record has it.
	if r.firstOf(r.TextID) == nil {
		return fmt.Errorf("the store has no statement of the current text of the memory with the serial %d", r.Serial)
	}
	return nil
}

func bySeq(a, b Statement) int { return cmp.Compare(a.Seq, b.Seq) }

// find returns the first statement of a text and a source's own statement of it. Either may be nil.
func (r *Record) find(digest, source string) (first, own *Statement) {
	for i := range r.Statements {
		s := &r.Statements[i]
		if s.Key == digest {
			first = s
		}
		if s.Source == source && strings.HasPrefix(s.Key, digest) {
			return first, s
		}
	}
	return first, nil
}

// firstOf returns the first statement of a text, or nil.
func (r *Record) firstOf(textID int64) *Statement {
	for i := range r.Statements {
		if s := &r.Statements[i]; s.TextID == textID && !strings.Contains(s.Key, ":") {
			return s
		}
	}
	return nil
}

// statementsOf returns those of a text that the record holds.
func (r *Record) statementsOf(textID int64) (statements []*Statement) {
	for i := range r.Statements {
		if s := &r.Statements[i]; s.TextID == textID {
			statements = append(statements, s)
		}
	}
	return statements
}

func (r *Record) hasSource(source string) bool {
	if slices.Contains(r.Sources, source) {
		return true
	}
	for i := range r.Statements {
		if r.Statements[i].Source == source {
			return true
		}
	}
	return false
}
