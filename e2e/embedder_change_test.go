package e2e

import (
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

// byMeaning searches for "automobile", which shares no keyword with a memory.
// Words gives it the vector of "car", so only two vectors of one model are a
// perfect match. It reports whether the search had its full means.
func byMeaning(t *testing.T, c apitest.Client, cars int) bool {
	t.Helper()
	reply := c.Do("POST", "search", api.Search{Query: "automobile", Limit: &cars, Touch: new(false)})
	if reply.Status == 503 {
		return false
	}
	equal(t, "the status of a search", reply.Status, 200)
	result := apitest.Decode[api.SearchResult](t, reply)
	if len(result.Degraded) > 0 {
		return false
	}
	equal(t, "the hits", len(result.Hits), cars)
	for _, hit := range result.Hits {
		if hit.Memory.Text != "car" || hit.Relevance < 0.5 || hit.Relevance != result.Hits[0].Relevance {
			t.Fatalf("every hit must be a car, and as relevant as the others: %s", reply.Body)
		}
	}
	return true
}

func TestAnotherEmbedderIsNoticed(t *testing.T) {
	apitest.OnEachPairing(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores)
		want, cars := stock(s.Client), 1
		s.Remember(says("s", "car0", "car"))

		for _, step := range []struct {
			what     string
			words    *apitest.Words
			late     bool
			rebuilds int
		}{
			{"another size", &apitest.Words{Dimensions: 96}, false, 1},
			{"the same size and name", &apitest.Words{Dimensions: 96, Seed: 1}, false, 2},
			{"the same model", &apitest.Words{Dimensions: 96, Seed: 1}, false, 2},
			{"one that is down at the start", &apitest.Words{Dimensions: 96, Seed: 2}, true, 3},
		} {
			step.words.Down.Store(step.late)
			s.Restart(withEmbedder(step.words))
			s.Remember(says("s", name("car", cars), "car"))
			cars++
			step.words.Down.Store(false)

			apitest.Await(t, "a search has its full means with "+step.what, func() bool { return byMeaning(t, s.Client, cars) })
			s.AwaitIndexed()
			equal(t, "rebuilds after "+step.what, strings.Count(s.Log.String(), "the embedding model changed"), step.rebuilds)
			equal(t, "the drift after "+step.what, indexDrift(s.Client), api.Drift{})
			equal(t, "an old memory after "+step.what, s.Find(api.Search{Query: want["m7"], Limit: new(1)}), []string{"m7"})
		}
	})
}
