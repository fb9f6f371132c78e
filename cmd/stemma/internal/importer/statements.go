package importer

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/fields"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

// memory checks a statement, completes it and stages it.
func (s *stage) memory(at place, m api.Statement) error { return s.memoryWith(at, m, nil) }

// memoryWith also keeps extras in the metadata. They are no part of an id that is made
// from the content, so a record whose dates or counters have changed is still the same memory.
func (s *stage) memoryWith(at place, m api.Statement, extras metadata) error {
	if err := s.normalise(at, &m); err != nil {
		return at.wrap(err)
	}
	if err := checkStatement(m); err != nil {
		return at.wrap(err)
	}
	if m.ID == nil {
		m.ID = new(contentID(m))
	} else if len(s.ownIDs) <= mostLookups {
		s.ownIDs = append(s.ownIDs, *m.ID)
	}
	m.Metadata = s.keep(at, m.Metadata, extras)
	if err := s.noteLinks(at, m); err != nil {
		return err
	}
	if *m.SourceID != s.options.Source {
		m.DerivedFrom, s.anchored = append(m.DerivedFrom, *anchor(s.options.Source).ID), true
	}
	body, err := encode(m)
	if err = cmp.Or(err, text.CheckCount("derived_from", len(m.DerivedFrom))); err != nil {
		return at.wrap(err)
	}
	if len(body) > maxBody {
		return at.errorf("the memory is larger than 16 MiB; split it")
	}
	known, err := s.holds(memoryItem, *m.ID)
	if err != nil {
		return err
	}
	added, err := s.put(memoryItem, at, *m.ID, digest(*m.ID, *m.SourceID, text.Canonical(m.Text), *cmp.Or(m.ObservedAt, new("")), digestSet(m.Tags)), body)
	if added && !known && faded(m) {
		s.faded++
	}
	if !added {
		s.warn(at, "repeats an earlier memory of the file, and was left out")
	} else if known {
		s.warn(at, "is about the same memory as an earlier record, and corroborates or edits it")
	}
	return err
}

// faded reports whether a quarter of a statement's confidence is left, or less, under the default half-life.
func faded(m api.Statement) bool {
	if m.ObservedAt == nil || m.SourceType != nil && memory.SourceType(*m.SourceType) == memory.Bootstrapped {
		return false
	}
	observed, _ := time.Parse(time.RFC3339Nano, *m.ObservedAt) // It has been normalised.
	return time.Since(observed) >= 2*memory.DefaultPolicy.HalfLife
}

const zonelessWarning = "a time without a zone was read as UTC; --time-zone names another"

// normalise respells what people spell in several ways, and fills in the import's defaults.
func (s *stage) normalise(at place, m *api.Statement) error {
	m.SourceID = cmp.Or(m.SourceID, &s.options.Source)
	if m.SourceType != nil {
		m.SourceType = new(snakeCase(*m.SourceType))
	} else if s.options.SourceType != "" {
		m.SourceType = &s.options.SourceType
	}
	if m.ObservedAt == nil {
		return nil
	}
	when, zoneless, err := s.dates.read(at, *m.ObservedAt)
	if err != nil {
		return fmt.Errorf("observed_at: %w", err)
	}
	if zoneless && s.options.TimeZone == nil {
		s.warn(at, zonelessWarning)
	}
	// While the order of day and month is open, the file will be read again or refused.
	if time.Until(when) > fields.ClockSkew && s.dates.guessed == nil {
		return fmt.Errorf("observed_at: %q is in the future; give the time when it was learnt", *m.ObservedAt)
	}
	m.ObservedAt = new(when.Format(time.RFC3339Nano))
	return nil
}

// noteLinks records the parents and superseded memories that the file has not stated so far.
func (s *stage) noteLinks(at place, m api.Statement) error {
	for _, id := range slices.Concat(m.DerivedFrom, m.Supersedes) {
		if id == *m.ID {
			return at.errorf("%q can't derive from or supersede itself; remove the link", id)
		}
		stated, err := s.holds(memoryItem, id)
		if err == nil && !stated {
			s.warn(at, "links to a memory that no earlier record states, so the namespace must already hold it")
			_, err = s.row(`INSERT OR IGNORE INTO needs VALUES (?, ?)`, []any{id, string(at)})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// anchor is the memory through which revoking an import reaches the records
// that name a source of their own: they derive from it. Stating them a second
// time from the import's source would count as a corroboration, and replacing
// their source would hide them from its revocation.
func anchor(source string) api.Statement {
	return api.Statement{
		ID: new("import-" + digest(source)), Text: "Imported as " + source, Confidence: new(0.0),
		Origin: api.Origin{SourceID: &source, SourceType: new("tool_output")},
	}
}

// contentID depends on neither the file's name nor the order of its records.
func contentID(m api.Statement) string {
	meta, _ := memory.ParseMetadata("", m.Metadata) // It has been checked, or is absent and so empty.
	claim := cmp.Or(m.Claim, &api.Claim{})
	var entities []string
	for _, e := range m.Entities {
		entities = append(entities, knowledge.Entity{Type: e.Type, Name: e.Name}.Key())
	}
	return digest(text.Canonical(m.Text), meta.Canonical(), text.Canonical(claim.Key), text.Canonical(claim.Value),
		digestSet(m.DerivedFrom), digestSet(entities))
}

func digestSet(parts []string) string {
	return digest(slices.Compact(slices.Sorted(slices.Values(parts)))...)
}

func digest(parts ...string) string {
	sum := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(sum, "%d:%s", len(part), part)
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:12])
}

// metadata is a user's object, with each value as it was written.
type metadata map[string]json.RawMessage

// mergeMetadata lays a record's other fields over its metadata.
func (s *stage) mergeMetadata(at place, given, others metadata) api.Object {
	merged := metadata{}
	maps.Copy(merged, given)
	for key, value := range others {
		if old, ok := merged[key]; ok && !bytes.Equal(old, value) {
			s.warn(at, "a key is both in metadata and beside it, with two values; the one beside it was kept")
		}
		merged[key] = value
	}
	if len(merged) == 0 {
		return nil
	}
	object, _ := encode(merged) // Each value is JSON.
	return object
}
