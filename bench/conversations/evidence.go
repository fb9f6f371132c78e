package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/dataset"
	"github.com/stemma-memory/stemma/bench/internal/lab"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/prompt"
	"github.com/stemma-memory/stemma/service"
)

const budget = 1000

// turnKey is a namespace and the id of a turn in it.
type turnKey struct{ namespace, id string }

// load appends each source as a conversation, and returns the set's id for each turn.
func load(ctx context.Context, s *service.Service, set dataset.Set) (map[turnKey]string, error) {
	ids := map[turnKey]string{}
	for rest := set.Memories; len(rest) > 0; {
		first, n := rest[0], 1
		for n < min(len(rest), 100) && rest[n].Namespace == first.Namespace && *rest[n].SourceID == *first.SourceID {
			n++
		}
		got, err := s.Converse.Append(ctx, first.Namespace, *first.SourceID, api.Transcript{Messages: lists.Map(rest[:n], messageOf)})
		if err != nil {
			return nil, err
		}
		for i, id := range got.Turns {
			ids[turnKey{first.Namespace, id}] = rest[i].ID
		}
		rest = rest[n:]
	}
	return ids, nil
}

// fitting returns the ids of the best hits that fit the budget, with the labels that a context gives them.
func fitting(hits []api.Hit) []string {
	block := prompt.NewBlock("")
	block.Add(lists.Map(hits, func(h api.Hit) prompt.Line {
		m := h.Memory
		line := prompt.Line{ID: m.ID, Section: prompt.Relevant, Date: m.Provenance.ObservedAt, Source: m.Provenance.Sources[0], Confidence: m.Provenance.Confidence, Text: m.Text}
		if m.Kind == "turn" {
			line.Speaker = m.Speaker
		}
		return line
	}), budget)
	_, ids, _ := block.Finish()
	return ids
}

func measureEvidence(set dataset.Set) error {
	l, err := lab.Open("")
	if err != nil {
		return err
	}
	err = l.Run(nil, func(ctx context.Context, s *service.Service) error {
		ids, err := load(ctx, s, set)
		if err != nil {
			return err
		}
		var inContext, inHits, inTurns float64
		for _, q := range set.Questions {
			recall := func(shown []string) float64 {
				return q.Recall(lists.Map(shown, func(id string) string { return ids[turnKey{q.Namespace, id}] }), len(shown)) / float64(len(set.Questions))
			}
			search := api.Search{Query: q.Query, Touch: new(false)}
			block, contextErr := s.Recall.Context(ctx, q.Namespace, api.ContextQuery{Search: search})
			search.Limit = new(50)
			hits, hitsErr := s.Recall.Search(ctx, q.Namespace, search)
			search.Kinds = []string{"turn"}
			turns, turnsErr := s.Recall.Search(ctx, q.Namespace, search)
			if err := cmp.Or(contextErr, hitsErr, turnsErr); err != nil {
				return err
			}
			inContext += recall(block.Memories)
			inHits += recall(fitting(hits.Hits))
			inTurns += recall(fitting(turns.Hits))
		}
		fmt.Printf("%s, evidence in %d tokens: context %.3f, best hits %.3f, best hits among turns alone %.3f\n", set.Name, budget, inContext, inHits, inTurns)
		return nil
	})
	return errors.Join(err, l.Close())
}
