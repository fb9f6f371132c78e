package view

import (
	"context"
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
)

const (
	// replyQuotes is shared among the facts of one reply, each of which shows at least one.
	replyQuotes = 2000
	// turnsPerRead bounds the texts that are held at once.
	turnsPerRead = 200
)

// Quotes are those of a reply's facts, by serial.
type Quotes map[int64][]api.Quote

// ReadQuotes reads the words of the facts among some memories from their turns.
func ReadQuotes(ctx context.Context, r graphrepo.MemoryReader, memories []*memory.Memory) (Quotes, error) {
	facts := slices.DeleteFunc(slices.Clone(memories), func(m *memory.Memory) bool { return len(m.Quotes) == 0 })
	shownOf := func(m *memory.Memory) []memory.Quote {
		return m.Quotes[max(0, len(m.Quotes)-max(1, replyQuotes/len(facts))):]
	}
	byTurn := map[string][]memory.Quote{}
	for _, m := range facts {
		for _, q := range shownOf(m) {
			byTurn[q.Turn] = append(byTurn[q.Turn], q)
		}
	}
	words := map[memory.Quote]string{}
	read := func(turn *memory.Memory) {
		for _, q := range byTurn[turn.ID] {
			words[q] = strings.Clone(q.In(turn))
		}
		delete(byTurn, turn.ID)
	}
	for _, turn := range memories {
		read(turn)
	}
	for ids := range slices.Chunk(lists.SortedKeys(byTurn), turnsPerRead) {
		turns, err := r.Named(ctx, ids, nil)
		if err != nil {
			return nil, err
		}
		for i := range turns {
			read(&turns[i])
		}
	}
	quotes := Quotes{}
	for _, m := range facts {
		quotes[m.Serial] = nil // A reply may repeat a memory.
		for _, q := range shownOf(m) {
			if words[q] != "" {
				quotes[m.Serial] = append(quotes[m.Serial], api.Quote{MemoryID: q.Turn, Text: words[q]})
			}
		}
	}
	return quotes, nil
}

// Memories returns the replies for the memories that the quotes were read for.
func (q Quotes) Memories(policy memory.Policy, memories []*memory.Memory, p memory.Viewpoint) []api.Memory {
	var budget Budget
	return lists.Map(memories, func(m *memory.Memory) api.Memory {
		reply := MemoryFrom(&budget, policy, m, p)
		reply.Quotes = q[m.Serial]
		return reply
	})
}

// ReadMemories returns the replies for some memories, with their quotes.
func ReadMemories(ctx context.Context, r graphrepo.MemoryReader, policy memory.Policy, memories []*memory.Memory, p memory.Viewpoint) ([]api.Memory, error) {
	quotes, err := ReadQuotes(ctx, r, memories)
	return quotes.Memories(policy, memories, p), err
}
