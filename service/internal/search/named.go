package search

import (
	"context"
	"strings"
	"unicode"

	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service/internal/jobs"
)

// maxIDs is how many words of a query are looked up as ids.
const maxIDs = 8

// seekNamed starts reading the memories whose ids the query holds. The function that it returns adds them.
func (s *search) seekNamed(ctx context.Context) (add func() error) {
	ids := possibleIDs(s.text)
	if len(ids) == 0 {
		return func() error { return nil }
	}
	named := jobs.Start(func() ([]memory.Memory, error) { return s.reader.Named(ctx, ids, nil) })
	return func() error {
		memories, err := named()
		if err != nil {
			return err
		}
		for _, m := range memories {
			s.candidate(m.Serial).Named = true
		}
		return s.accept(ctx, memories)
	}
}

// possibleIDs returns a query that is one word, or else its words that have both a letter and a digit or a joint.
func possibleIDs(query string) (ids []string) {
	words := strings.Fields(query)
	for _, word := range words {
		bare := strings.TrimFunc(word, unicode.IsPunct)
		technical := strings.ContainsFunc(bare, unicode.IsLetter) && strings.ContainsAny(bare, "0123456789-_:/")
		switch {
		case strings.ContainsAny(word, "，。？！") || text.CheckID("id", bare) != nil:
		case len(words) == 1 && text.CheckID("id", word) == nil:
			ids = append(ids, word, bare)
		case technical:
			ids = append(ids, bare)
		}
	}
	return lists.Distinct(lists.First(ids, maxIDs))
}
