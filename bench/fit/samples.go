package main

import (
	"context"
	"slices"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/dataset"
	"github.com/stemma-memory/stemma/bench/internal/lab"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/ranking"
	"github.com/stemma-memory/stemma/service"
)

// sample is a question with the candidates that a search found for it.
type sample struct {
	dataset.Question
	ranking.Measurements
	ids []string
}

func (s sample) recall(order []int) float64 {
	return s.Recall(lists.Map(order, func(i int) string { return s.ids[i] }), 10)
}

func (s sample) isEvidence(i int) bool { return slices.Contains(s.Evidence, s.ids[i]) }

// set holds the samples of a retrieval set's questions, and of off-topic ones put to its namespaces.
type set struct {
	name              string
	samples, offTopic []sample
}

// corpus is what one profile is fitted to. The notes teach only what is on topic.
type corpus struct {
	sets  []set
	notes set
}

func (c corpus) all() []set { return append(slices.Clone(c.sets), c.notes) }

// collect searches with the model, and then without.
func collect(l *lab.Lab, sets []dataset.Set) (full, keywords corpus, err error) {
	sets = append(slices.Clone(sets), lab.Notes())
	err = l.Run(nil, func(ctx context.Context, s *service.Service) (err error) {
		for _, set := range sets {
			if err := lab.Load(ctx, s, set.Memories, false); err != nil {
				return err
			}
		}
		full, err = measureAll(ctx, s, sets)
		return err
	})
	if err == nil {
		err = l.Run(lab.KeywordsAlone, func(ctx context.Context, s *service.Service) (err error) {
			keywords, err = measureAll(ctx, s, sets)
			return err
		})
	}
	return full, keywords, err
}

func measureAll(ctx context.Context, s *service.Service, sets []dataset.Set) (c corpus, err error) {
	offTopic, _ := lab.OffTopic()
	measured := make([]set, len(sets))
	for i, from := range sets {
		measured[i].name = from.Name
		if measured[i].samples, err = measure(ctx, s, from.Questions); err != nil {
			return c, err
		}
		if measured[i].offTopic, err = measure(ctx, s, from.Everywhere(slices.Concat(offTopic...))); err != nil {
			return c, err
		}
	}
	return corpus{sets: measured[:len(sets)-1], notes: measured[len(sets)-1]}, nil
}

func measure(ctx context.Context, s *service.Service, questions []dataset.Question) ([]sample, error) {
	samples := make([]sample, len(questions))
	for i, q := range questions {
		ids, measured, err := s.Recall.Measure(ctx, q.Namespace, api.Search{Query: q.Query})
		if err != nil {
			return nil, err
		}
		samples[i] = sample{Question: q, Measurements: measured, ids: ids}
	}
	return samples, nil
}
