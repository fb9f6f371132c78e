package archive

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

// maxReading is the year 2100 in microseconds. The index needs twice a reading to be exact as a float64.
const maxReading = 4_102_444_800_000_000

func damaged(field string) error {
	return problem.Invalidf(field, "is not as an export has it; export the namespace again")
}

func unless(ok bool, field string) error {
	if ok {
		return nil
	}
	return damaged(field)
}

// storable reports whether a time fits in Unix nanoseconds, as all of the server's own do.
func storable(t time.Time) bool { return t.Year() >= 1970 && t.Year() < 2200 }

// compact checks metadata, and puts it in the form that is stored.
func compact(field string, m *memory.Metadata) (err error) {
	if *m != "" {
		*m, err = memory.ParseMetadata(field, []byte(*m))
	}
	return err
}

// Latest returns the highest clock reading on the line.
func (l *Record) Latest() int64 {
	latest := max(l.Serial, l.TextSince, l.StaleSince, l.Amendments.Tags.At, l.Amendments.Metadata.At)
	for _, s := range l.Statements {
		latest = max(latest, s.Seq, s.Written, s.TextID, s.Tags.At, s.Metadata.At, s.Claim.At)
	}
	return latest
}

func (l *Record) check() error {
	if err := cmp.Or(unless(l.Serial > 0 && l.Latest() < maxReading, "serial"), unless(len(l.Statements) > 0, "statements")); err != nil {
		return err
	}
	texts, textIDs, voices := map[int64]string{}, map[string]int64{}, map[string]bool{}
	for i := range l.Statements {
		s := &l.Statements[i]
		voice := fmt.Sprint(s.TextID, " ", s.Source)
		err := cmp.Or(text.CheckID("source", s.Source), unless(s.Seq > 0 && s.TextID > 0 && (i == 0 || s.Seq > l.Statements[i-1].Seq) && !voices[voice], "seq"))
		if voices[voice] = true; err == nil && l.Type == TypeMemory {
			content := text.Canonical(s.Text)
			texts[s.TextID], textIDs[content] = cmp.Or(texts[s.TextID], content), cmp.Or(textIDs[content], s.TextID)
			err = cmp.Or(checkStatement(s), unless(texts[s.TextID] == content && textIDs[content] == s.TextID, "text_id"))
		}
		if err != nil {
			return problem.Within(fmt.Sprintf("statements[%d].", i), err)
		}
	}
	if l.Type == TypeTrail {
		return nil
	}
	a := &l.Amendments
	return cmp.Or(
		text.CheckID("id", l.ID), unless(l.Version > 0, "version"), unless(storable(l.UpdatedAt), "updated_at"),
		unless(l.AccessedAt.IsZero() || storable(l.AccessedAt), "accessed_at"),
		problem.Within("amendments.", cmp.Or(text.CheckEach("tags", a.Tags.Value, text.CheckName), compact("metadata", &a.Metadata.Value), checkEvents(a.Events))))
}

// check refuses early what would only fill the memory until its record is checked.
func (p *Part) check() error {
	for i, s := range p.Statements {
		if stated := s.Source != "" && s.TextID > 0; s.Seq <= 0 || !stated && i > 0 {
			return damaged(fmt.Sprintf("statements[%d]", i))
		}
	}
	return problem.Within("amendments.", checkEvents(p.Events))
}

func checkStatement(s *memory.Statement) error {
	s.CreatedAt, s.Trust.ObservedAt, s.ExpiresAt = s.CreatedAt.UTC(), s.Trust.ObservedAt.UTC(), s.ExpiresAt.UTC()
	err := cmp.Or(
		text.Check("text", s.Text, text.MaxText), unless(s.Written >= s.Seq, "written"), unless(storable(s.CreatedAt), "created_at"),
		memory.CheckSourceType("trust.source_type", string(s.Trust.SourceType)), text.CheckShare("trust.base", &s.Trust.Base),
		unless(s.Trust.ObservedAt.Year() >= 1 && s.Trust.ObservedAt.Year() < 2200, "trust.observed_at"),
		text.CheckEach("tags", s.Tags.Value, text.CheckName), compact("metadata", &s.Metadata.Value), checkEvents(s.Events),
		unless(s.ExpiresAt.Year() >= 1 && s.ExpiresAt.Year() <= 9999, "expires_at"), checkHeard(s), checkSpeech(s))
	if s.Claim.At > 0 {
		err = cmp.Or(err, s.Claim.Value.Check())
	}
	return err
}

// checkHeard wants the times in order, up to the statement's own.
func checkHeard(s *memory.Statement) error {
	for i := range s.Heard {
		o := &s.Heard[i]
		o.At = o.At.UTC()
		if i >= memory.MaxSightings || !observable(*o) || o.Seq > s.Written || i > 0 && !o.At.After(s.Heard[i-1].At) {
			return damaged(fmt.Sprintf("heard[%d]", i))
		}
	}
	return unless(len(s.Heard) == 0 || s.Heard[len(s.Heard)-1].At.Equal(s.Trust.ObservedAt), "heard")
}

func observable(o memory.Observation) bool {
	return o.At.Year() < 2200 && o.Seq > 0 && o.Seq < maxReading
}

func (l *Supersedes) check() error {
	l.Since.At = l.Since.At.UTC()
	return unless(l.Since == memory.Observation{} || observable(l.Since), "since")
}

func checkEvents(events []memory.Event) error {
	kinds := []memory.EventKind{memory.Created, memory.Corroborated, memory.Edited, memory.Updated, memory.Retracted}
	for i, e := range events {
		if events[i].At = e.At.UTC(); e.Version < 1 || !slices.Contains(kinds, e.Kind) || !storable(e.At) || len(e.Source) > text.MaxName {
			return damaged(fmt.Sprintf("events[%d]", i))
		}
	}
	return nil
}

func (e Entity) check(field string) error {
	return cmp.Or(knowledge.CheckType(field+".type", e.Type), text.CheckName(field+".name", e.Name))
}

func (w Words) check(field string) error {
	if w == (Words{}) {
		return nil
	}
	return Entity{cmp.Or(w.Type, knowledge.Concept), w.Name}.check(field)
}

func (l *Assertion) checkSaid() error {
	return cmp.Or(
		l.Said.Entity.check("said.entity"), l.Said.Target.check("said.target"),
		unless(l.Rel != "" || l.Said.Target == Words{}, "said.target"))
}

func (l *Assertion) check() error {
	meta := memory.Metadata(l.Meta)
	err := cmp.Or(
		unless(l.Seq > 0 && l.Seq < maxReading, "seq"), unless(storable(l.At), "at"), unless((l.Memory == 0) == (l.Statement == 0), "statement"),
		l.Entity.check("entity"), text.CheckShare("weight", &l.Weight), text.CheckEach("aliases", l.Aliases, text.CheckName), compact("meta", &meta),
		l.checkSaid(), unless(l.Since.IsZero() || storable(l.Since), "since"), unless(!l.Merge || l.Rel != "" && l.Memory == 0 && l.Entity != l.Target, "merge"))
	if l.Meta = []byte(meta); l.Source != "" {
		err = cmp.Or(err, text.CheckID("source", l.Source))
	}
	if l.Rel != "" {
		return cmp.Or(err, text.CheckName("rel", l.Rel), l.Target.check("target"), unless(len(l.Aliases) == 0, "aliases"))
	}
	return cmp.Or(err, unless(l.Target == Entity{}, "target"))
}
