package e2e

import (
	"slices"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/service"
)

func TestTheTurnAfterAMatchIsFound(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores, func(c *service.Config) { c.Without.Neighbours = true })
		answer := says("chat", "answer", "Biscuit, since last spring")
		answer.Tags = []string{"private"}
		s.Remember(says("chat", "question", "what is your dog called"), says("other", "interloper", "quarterly figures attached"), answer)
		s.Remember(many(40, func(i int) api.Statement { return says(name("s", i), name("m", i), name("remark number ", i)) })...)
		search := api.Search{Query: "what is the dog called", Limit: new(2), Touch: new(false)}
		if slices.Contains(s.Find(search), "answer") {
			t.Fatal("the answer is found on its own, so this shows nothing")
		}

		s.Restart()
		equal(t, "the hits", s.Find(search), []string{"question", "answer"})
		search.ObservedAfter, search.Tags = new("2026-08-01"), []string{"private"}
		equal(t, "under a tag that the match lacks", s.Find(search), []string{"answer"})

		apitest.Call[api.Memory](s.Client, "POST", "memories", api.Statement{Text: "unrelated", Supersedes: []string{"answer"}})
		if slices.Contains(s.Find(api.Search{Query: search.Query, Limit: new(50)}), "answer") {
			t.Error("a superseded neighbour got round the filter")
		}
	})
}

func TestASureNeighbourStaysBehindADoubtfulMatch(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores)
		match, neighbour := says("chat", "match", "allergic to peanuts and shellfish"), says("chat", "neighbour", "walks Biscuit daily")
		match.Confidence, neighbour.Confidence = new(0.2), new(0.95)
		s.Remember(match, neighbour)
		for _, query := range []string{"peanuts", "is she allergic or merely wary of some food", "shellfish allergic"} {
			for _, weight := range []float64{0.5, 0.85} {
				equal(t, query, s.Find(api.Search{Query: query, ConfidenceWeight: &weight, Touch: new(false)}), []string{"match", "neighbour"})
			}
		}
	})
}

func TestADateInTheQueryFavoursThatTime(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores)
		s.Remember(many(120, func(i int) api.Statement {
			statement := says(name("diary", i), name("month", i), "went swimming")
			statement.ObservedAt = new(apitest.Epoch.AddDate(0, -i, -15).Format("2006-01-02"))
			return statement
		})...)
		for query, want := range map[string]string{
			"swimming in July 2026": "month0", "Did I go swimming on 16 May 2020?": "month74", "2024年3月 swimming": "month28", "swimming last month": "month0",
		} {
			equal(t, query, s.Find(api.Search{Query: query, Limit: new(1), ConfidenceWeight: new(0.0)}), []string{want})
		}
	})
}
