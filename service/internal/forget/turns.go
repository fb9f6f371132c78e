package forget

import (
	"context"
	"slices"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
)

// addTurns chooses those of some memories that are turns, of the sources unless those are nil, and the replies to the users' ones.
func (c *choice) addTurns(ctx context.Context, r graphrepo.Reader, serials []int64, sources []string) error {
	parents, err := r.Memories(ctx, serials)
	var next []slot
	for _, m := range lists.Pointers(parents) {
		if m.Kind() != memory.Turn || sources != nil && !slices.Contains(sources, m.Sources[0]) {
			continue
		}
		c.add(m)
		if m.Rank.FirstHand {
			next = append(next, slot{Place: memory.Place{Conversation: memory.Digest(m.Sources[0]), Position: m.Speech.Position + 1}})
		}
	}
	for len(next) > 0 && err == nil {
		next, err = c.addReplies(ctx, r, next)
	}
	return err
}

// slot is where the n-th turn of a message would be.
type slot struct {
	memory.Place
	n int
}

// addReplies chooses the turns in some slots unless a user said them, and returns the slots that follow. A reply runs up to a user's next turn.
func (c *choice) addReplies(ctx context.Context, r graphrepo.Reader, slots []slot) (next []slot, err error) {
	found, err := r.Named(ctx, lists.Map(slots, func(s slot) string { return s.TurnID(s.n) }), nil)
	if err != nil {
		return nil, err
	}
	byID := map[string]*memory.Memory{}
	for _, m := range lists.Pointers(found) {
		byID[m.ID] = m
	}
	for _, s := range slots {
		turn := byID[s.TurnID(s.n)]
		switch {
		case turn != nil && turn.Rank.FirstHand:
			continue
		case turn != nil:
			c.add(turn)
			next = append(next, slot{s.Place, s.n + 1})
			continue
		case s.n == 0:
			// It goes on past a message that stored nothing, but not past the end or a forgotten turn.
			places, err := r.Places(ctx, s.Conversation, []int{s.Position}, nil)
			if err != nil {
				return nil, err
			}
			if len(places) == 0 || places[0].Turns > 0 {
				continue
			}
		}
		s.Position++
		next = append(next, slot{Place: s.Place})
	}
	return next, nil
}
