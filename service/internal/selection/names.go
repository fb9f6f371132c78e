package selection

import (
	"context"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/mention"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
)

// recordsPerRead bounds the histories that are held at once.
const recordsPerRead = 100

// nameCondition holds of a memory that mentions the words, or is among those that assert an entity.
type nameCondition struct {
	words     mention.Matcher
	asserting map[int64]bool
}

// addEntity gathers all that an entity is called, under the names merged into it too, and the memories that assert it.
func (s *Scan) addEntity(ctx context.Context, reference knowledge.Reference) error {
	var lookup record.NameLookup
	lookup.AddReference(reference)
	catalog, err := lookup.Catalog(ctx, s.reader)
	if err != nil {
		return err
	}
	entity, err := catalog.Resolve("select.entity", reference)
	if err != nil {
		return err
	}
	entity = catalog.Shown(entity)
	s.entity = entity.Key()
	assertions, err := s.reader.Assertions(ctx, graphrepo.Selector{Involving: s.entity})
	names, asserting := []string{entity.Name}, map[int64]bool{}
	for _, a := range assertions {
		asserting[a.Memory] = true
		names = append(names, a.Aliases...)
		shown := a.Shown()
		for end, standsFor := range map[knowledge.Entity]knowledge.Entity{a.Subject.Source: shown.Source, a.Subject.Target: shown.Target} {
			if end.Name != entity.Name && standsFor.Key() == s.entity {
				names = append(names, end.Name)
			}
		}
	}
	s.names = append(s.names, nameCondition{mention.New(names), asserting})
	return err
}

func (c nameCondition) inAssertion(a *knowledge.Assertion) bool {
	s := a.Subject
	return c.words.In(s.Source.Name, s.Source.Type, s.Rel, s.Target.Name, s.Target.Type, a.Said.Source.Name, a.Said.Target.Name) ||
		c.words.In(a.Aliases...) || c.words.InJSON(string(a.Meta))
}

// inRecord looks at all that was ever sent with a memory, and that it still holds.
func (c nameCondition) inRecord(r *memory.Record) bool {
	for _, s := range r.Statements {
		if c.words.In(s.Text, s.Speech.Speaker, s.Claim.Value.Key, s.Claim.Value.Value) || c.words.In(s.Tags.Value...) || c.words.InJSON(string(s.Metadata.Value)) {
			return true
		}
	}
	return c.words.In(r.Amendments.Tags.Value...) || c.words.InJSON(string(r.Amendments.Metadata.Value))
}

// tally notes which conditions each of some memories meets, one bit for each.
type tally struct {
	conditions []nameCondition
	met        map[int64]int
}

func (t tally) note(serial int64, meets func(nameCondition) bool) {
	for i, c := range t.conditions {
		if t.met[serial]&(1<<i) == 0 && (c.asserting[serial] || meets(c)) {
			t.met[serial] |= 1 << i
		}
	}
}

func (t tally) meetsAll(serial int64) bool { return t.met[serial] == 1<<len(t.conditions)-1 }

// finish notes what assertions say, and what the histories do of those revised memories that are still in doubt.
func (t tally) finish(ctx context.Context, r graphrepo.MemoryReader, assertions []knowledge.Assertion, revised []int64) error {
	for i, a := range assertions {
		t.note(a.Memory, func(c nameCondition) bool { return c.inAssertion(&assertions[i]) })
	}
	for chunk := range slices.Chunk(slices.DeleteFunc(revised, t.meetsAll), recordsPerRead) {
		records, err := r.Records(ctx, chunk)
		if err != nil {
			return err
		}
		for _, whole := range records {
			t.note(whole.Serial, func(c nameCondition) bool { return c.inRecord(whole) })
		}
	}
	return nil
}

// scanWords is Scan.candidates for a selector with names and no ids. It reads the words of a page, and only the matches whole.
func (s *Scan) scanWords(ctx context.Context, after int64) (page []memory.Memory, next int64, err error) {
	wordings, err := s.reader.Wordings(ctx, after, pageSize)
	if err != nil || len(wordings) == 0 {
		return nil, -1, err
	}
	next = wordings[len(wordings)-1].Serial
	t := tally{s.names, map[int64]int{}}
	var revised []int64
	for _, w := range wordings {
		t.note(w.Serial, func(c nameCondition) bool { return c.words.In(w.Words...) || c.words.InJSON(string(w.Metadata)) })
		if w.Revised {
			revised = append(revised, w.Serial)
		}
	}
	assertions, err := s.reader.AssertionsWithin(ctx, after, next)
	if err == nil {
		err = t.finish(ctx, s.reader, assertions, revised)
	}
	matches := slices.DeleteFunc(lists.SortedKeys(t.met), func(serial int64) bool { return !t.meetsAll(serial) })
	if err != nil || len(matches) == 0 {
		return nil, next, err
	}
	page, err = s.reader.Memories(ctx, matches)
	return page, next, err
}

// withNames returns those of some memories that meet the conditions on names.
func (s *Scan) withNames(ctx context.Context, memories []memory.Memory) ([]memory.Memory, error) {
	serials := lists.Map(memories, func(m memory.Memory) int64 { return m.Serial })
	assertions, err := s.reader.Assertions(ctx, graphrepo.Selector{Memories: serials})
	if err != nil {
		return nil, err
	}
	t := tally{s.names, map[int64]int{}}
	err = t.finish(ctx, s.reader, assertions, serials)
	return slices.DeleteFunc(memories, func(m memory.Memory) bool { return !t.meetsAll(m.Serial) }), err
}

// Graph returns the keys of the entities that the selector names or mentions, and the Seq of the assertions outside any memory that mention them.
func (s *Scan) Graph(ctx context.Context) (entities []string, loose []int64, err error) {
	keys, c := map[string]bool{}, s.names[0]
	if s.entity != "" {
		keys[s.entity] = true
	}
	for by := (graphrepo.Selector{All: true, Limit: pageSize}); ; {
		page, err := s.reader.Assertions(ctx, by)
		if err != nil || len(page) == 0 {
			return lists.SortedKeys(keys), loose, err
		}
		by.After = page[len(page)-1].Seq
		for i, a := range page {
			if !c.inAssertion(&page[i]) {
				continue
			}
			if a.Memory == 0 {
				loose = append(loose, a.Seq)
			}
			for _, end := range a.Named() {
				if s.entity == "" && (c.words.In(end.Name) || c.words.In(a.Aliases...)) {
					keys[end.Key()] = true
				}
			}
		}
	}
}
