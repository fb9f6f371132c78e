package record

import (
	"context"
	"maps"
	"slices"

	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
)

// GoneTurns returns those that the supports of some records rest on, and that have left not even a trail.
func (tx *Tx) GoneTurns(ctx context.Context, records []*memory.Record) (map[int64]bool, error) {
	var turns []int64
	for _, r := range records {
		turns = append(turns, r.SupportingTurns()...)
	}
	if len(turns) == 0 {
		return map[int64]bool{}, nil
	}
	gone := lists.Set(turns)
	left, err := tx.Outlines(ctx, lists.Distinct(turns))
	for _, o := range left {
		delete(gone, o.Serial)
	}
	return gone, err
}

// TakePlaces adds those whose positions are free.
func (tx *Tx) TakePlaces(ctx context.Context, wanted []memory.Place) error {
	byConversation := map[string]map[int]memory.Place{}
	for _, p := range wanted {
		if byConversation[p.Conversation] == nil {
			byConversation[p.Conversation] = map[int]memory.Place{}
		}
		byConversation[p.Conversation][p.Position] = p
	}
	var free []memory.Place
	for conversation, places := range byConversation {
		taken, err := tx.Places(ctx, conversation, lists.SortedKeys(places), nil)
		if err != nil {
			return err
		}
		for _, p := range taken {
			delete(places, p.Position)
		}
		free = slices.AppendSeq(free, maps.Values(places))
	}
	if len(free) == 0 {
		return nil
	}
	return tx.AddPlaces(ctx, free)
}
