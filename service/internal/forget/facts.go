package forget

import (
	"context"
	"maps"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
)

// spareFacts keeps those of the candidates in p.Remove that are facts which another turn still supports.
func (p *plan) spareFacts(ctx context.Context, r graphrepo.Reader, candidates []int64) error {
	if len(candidates) == 0 {
		return nil
	}
	w, spared := memory.Withdrawal{Source: p.Source, Gone: lists.Set(memory.Serials(p.Remove))}, map[int64]bool{}
	for chunk := range slices.Chunk(lists.Distinct(candidates), record.RecordsPerStep) {
		facts, err := factsAmong(ctx, r, chunk)
		if err != nil {
			return err
		}
		records, err := record.RecordsBySerial(ctx, r, lists.Map(facts, func(m memory.Memory) int64 { return m.Serial }))
		if err != nil {
			return err
		}
		for _, serial := range lists.SortedKeys(records) {
			if fact := records[serial]; w.Gone[serial] && fact.StandsAfter(w) {
				spared[serial] = true
				p.weaken(fact, w)
			}
		}
	}
	p.Remove = slices.DeleteFunc(p.Remove, func(r memory.Ref) bool { return spared[r.Serial] })
	return nil
}

func factsAmong(ctx context.Context, r graphrepo.MemoryReader, serials []int64) ([]memory.Memory, error) {
	memories, err := r.Memories(ctx, serials)
	return slices.DeleteFunc(memories, func(m memory.Memory) bool { return m.Kind() != memory.Fact }), err
}

// bar keeps a memory that is itself forgotten from coming back, if it is a fact.
func (p *plan) bar(m *memory.Memory) {
	if m.Kind() == memory.Fact {
		p.barred = append(p.barred, m.Speech.Key)
	}
}

// spareQuoted takes from the doomed the turns of the facts that stay.
func spareQuoted(ctx context.Context, r graphrepo.Reader, doomed []memory.Ref) ([]memory.Ref, error) {
	isDoomed, quoted := lists.Set(memory.Serials(doomed)), map[int64]bool{}
	for chunk := range slices.Chunk(memory.Serials(doomed), record.RemovalsPerStep) {
		facts, err := r.FactsOf(ctx, chunk)
		if err != nil {
			return nil, err
		}
		for _, fact := range facts {
			if !isDoomed[fact.Serial] {
				maps.Copy(quoted, lists.Set(memory.Serials(fact.Parents)))
			}
		}
	}
	return slices.DeleteFunc(doomed, func(m memory.Ref) bool { return quoted[m.Serial] }), nil
}
