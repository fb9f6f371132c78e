package forget

import (
	"context"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/journal"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/record"
	"github.com/stemma-memory/stemma/service/internal/view"
)

// entry returns what the journal is to say of a plan. It reads the memories, so call it before the sweep.
func (p *plan) entry(ctx context.Context, r graphrepo.MemoryReader, receipt graphrepo.Receipt) (journal.Entry, error) {
	e := journal.Entry{
		Operation: receipt.Operation, Receipt: receipt.ID, Source: p.Source, Counts: new(view.Receipt(receipt).Counts), Actor: receipt.Actor, Reason: receipt.Reason,
		Withdrawn: p.withdrawn, Assertions: p.unasserted, Subjects: p.subjects, Bars: lists.Distinct(p.barred),
	}
	for items, refs := range map[*[]journal.Item][]memory.Ref{&e.Removed: p.Remove, &e.Buried: p.Bury, &e.Weakened: p.Retract} {
		for chunk := range slices.Chunk(memory.Serials(memory.Living(refs)), record.RecordsPerStep) {
			memories, err := r.Memories(ctx, chunk)
			if err != nil {
				return e, err
			}
			for _, m := range lists.Pointers(memories) {
				*items = append(*items, journal.ItemOf(m))
				if m.Kind() == memory.Turn && !p.Clear {
					e.Places = append(e.Places, memory.Place{Conversation: memory.Digest(m.Sources[0]), Position: m.Speech.Position, Message: m.Speech.Message, Turns: 1, Seq: m.Serial})
				}
			}
		}
	}
	return e, nil
}
