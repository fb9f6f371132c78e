package converse

import (
	"cmp"
	"context"
	"slices"

	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/internal/transcript"
	"github.com/stemma-memory/stemma/memory"
)

// placed is a message with the place that it has, or is to get.
type placed struct {
	transcript.Message
	memory.Place
	// index is its place in the request.
	index int
}

// placeMessages returns the messages that are new, and those whose id or position is taken.
func (a *appender) placeMessages(ctx context.Context) (fresh, taken []placed, err error) {
	var positions []int
	ids := make([]string, len(a.messages))
	for i, m := range a.messages {
		if m.ID != "" {
			ids[i] = memory.Digest(a.source, m.ID)
		}
		if a.offset != nil {
			positions = append(positions, *a.offset+i)
		}
	}
	byID, byPosition := map[string]memory.Place{}, map[int]memory.Place{}
	note := func(p memory.Place) {
		byPosition[p.Position] = p
		if p.Message != "" {
			byID[p.Message] = p
		}
	}
	if sent := lists.Without(lists.Distinct(ids), []string{""}); len(sent)+len(positions) > 0 {
		known, err := a.tx.Places(ctx, a.key, positions, sent)
		if err != nil {
			return nil, nil, err
		}
		for _, p := range known {
			note(p)
		}
	}
	next := 0
	if a.offset == nil {
		counts, err := a.tx.Conversations(ctx, []string{a.key})
		if err != nil {
			return nil, nil, err
		}
		next = counts[a.key].Next
	}

	for i, m := range a.messages {
		if a.offset != nil {
			next = positions[i]
		}
		if place := cmp.Or(byID[ids[i]], byPosition[next]); place.Conversation != "" {
			taken = append(taken, placed{m, place, i})
			continue
		}
		place := memory.Place{Conversation: a.key, Position: next, Message: ids[i], Turns: len(m.Turns)}
		note(place)
		fresh = append(fresh, placed{m, place, i})
		next++
	}
	return fresh, taken, nil
}

// checkTaken refuses a message that would be dropped for another one. What stood where a turn has been forgotten can't be told.
func (a *appender) checkTaken(ctx context.Context, taken, fresh []placed) error {
	var ids []string
	for _, m := range taken {
		for n := range m.Place.Turns {
			ids = append(ids, m.TurnID(n))
		}
	}
	digests := map[int]string{}
	for _, m := range fresh {
		digests[m.Position] = m.Digest()
	}
	for chunk := range slices.Chunk(lists.Distinct(ids), text.MaxItems) {
		living, err := a.tx.Named(ctx, chunk, nil)
		if err != nil {
			return err
		}
		for _, turn := range living {
			if turn.Kind() == memory.Turn {
				digests[turn.Speech.Position] = turn.Speech.Key
			}
		}
	}
	for _, m := range taken {
		held, known := digests[m.Position]
		if known && held != m.Digest() || m.Place.Turns == 0 && len(m.Message.Turns) > 0 {
			return problem.New(problem.MessageConflict,
				"messages[%d]: the conversation has other content at position %d; send it with a new id and no offset to append it", m.index, m.Position)
		}
	}
	return nil
}
