package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/embedder/local"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
	"github.com/stemma-memory/stemma/service"
)

func TestAFilterNeverCostsHits(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores)
		// One in twenty is above the floor, and all the others are closer to the query.
		s.Remember(many(10_000, func(i int) api.Statement {
			if i%20 == 0 {
				return says("chat", name("sure", i), fmt.Sprint("a remark on gardening, number ", i))
			}
			faded := says("chat", name("faded", i), fmt.Sprint("window seat ", i))
			faded.ObservedAt, faded.Metadata = new("2026-04-01"), api.Object(`{"user": "many"}`)
			return faded
		})...)
		other := says("chat", "other", "nothing alike")
		other.Metadata, other.ObservedAt = api.Object(`{"user": "one"}`), new("2020-01-01")
		s.Remember(other)
		s.In("elsewhere").Remember(other)
		s.AwaitIndexed()

		// The faded ones are at 0.042: far below the first floor, and within an access of the second.
		for _, floor := range []float64{0.5, 0.05} {
			hits := s.Find(api.Search{Query: "window seat", Limit: new(10), MinConfidence: &floor, Touch: new(false)})
			if len(hits) != 10 || slices.ContainsFunc(hits, func(id string) bool { return !strings.HasPrefix(id, "sure") }) {
				t.Errorf("with a floor of %v: got %v, want ten that pass", floor, hits)
			}
		}
		equal(t, "under another metadata value", s.Find(api.Search{Query: "window seat", Filter: api.Object(`{"user": "one"}`), Touch: new(false)}), []string{"other"})
		equal(t, "in another namespace", s.In("elsewhere").Find(api.Search{Query: "window seat"}), []string{"other"})
		equal(t, "a misspelt filter", s.Do("POST", "search", `{"query": "window seat", "filters": {"user": "one"}}`).Status, 422)

		// An access lifts one of the faded ones over the second floor.
		equal(t, "the one to access", s.Find(api.Search{Query: "window seat 7777", Limit: new(1), ConfidenceWeight: new(0.0)}), []string{"faded7777"})
		apitest.Await(t, "the access is recorded", func() bool {
			return apitest.Call[api.Memory](s.Client, "GET", "memories/faded7777", nil).Provenance.LastAccessedAt != nil
		})
		hits := s.Find(api.Search{Query: "window seat", Limit: new(10), MinConfidence: new(0.05), ConfidenceWeight: new(0.0)})
		if len(hits) != 10 || hits[0] != "faded7777" {
			t.Errorf("got %v, want ten with the accessed one first", hits)
		}
	})
}

func TestTheSurestOfManyEqualMatchesWins(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores)
		s.Remember(many(600, func(i int) api.Statement {
			statement := says("chat", name("m", i), "prefers window seats")
			statement.IsExplicit = new(i == 333)
			return statement
		})...)
		equal(t, "the best hit", s.Find(api.Search{Query: "window seats", Limit: new(1)}), []string{"m333"})
	})
}

func TestSearchGoesOnWithoutTheEmbedder(t *testing.T) {
	testenv.SkipIfShort(t)
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		words := &apitest.Words{}
		words.Down.Store(true)
		s := apitest.Start(t, stores, withEmbedder(words))
		if !strings.Contains(s.Log.String(), "the embedder is not available") {
			t.Error("the log does not say that the embedder is missing")
		}
		equal(t, "readiness", apitest.Call[api.Readiness](s.Client, "GET", "/readyz", nil).Status, "degraded")

		for round := range 2 { // It is missing from the start, and then it fails later.
			c := s.In(name("round", round))
			words.Down.Store(true)
			written := c.Remember(says("chat", "car", "bought a car"), says("chat", "dog", "walks the dog"))
			equal(t, "indexed", written[0].Indexed, false)
			result := apitest.Call[api.SearchResult](c, "POST", "search", api.Search{Query: "cars"})
			equal(t, "degraded", result.Degraded, []string{"embedder"})
			equal(t, "by keyword", c.Find(api.Search{Query: "cars"}), []string{"car"})
			equal(t, "by meaning", c.Find(api.Search{Query: "automobile"}), nil)

			words.Down.Store(false)
			c.AwaitIndexed()
			result = apitest.Call[api.SearchResult](c, "POST", "search", api.Search{Query: "automobile", Limit: new(1)})
			equal(t, "degraded", result.Degraded, nil)
			equal(t, "by meaning", result.Hits[0].Memory.ID, "car")
			equal(t, "indexed", result.Hits[0].Memory.Indexed, true)
		}
	})
}

func withEmbedder(words *apitest.Words) apitest.Option {
	return func(c *service.Config) { c.Embedder = words }
}

func keywordsOnly(c *service.Config) { c.Embedder, c.EmbedderKind = nil, "none" }

func TestKeywordsAlone(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores, keywordsOnly)
		written := s.Remember(
			says("s", "en", "She was running along the beaches"), says("s", "zh", "用户喜欢窗口座位，养了一只猫"),
			says("s", "ja", "東京でラーメンを食べました"), says("s", "ko", "서울에서 커피를 마셨어요"),
			says("s", "mixed", "项目用PostgreSQL和Ｒｅｄｉｓ"), says("s", "none", "…!?"))
		equal(t, "indexed", written[0].Indexed, true)
		for query, want := range map[string]string{
			"runs beach": "en", "座位": "zh", "猫": "zh", "ラーメン": "ja", "커피": "ko", "postgresql": "mixed", "redis": "mixed",
		} {
			equal(t, query, s.Find(api.Search{Query: query}), []string{want})
		}
		result := apitest.Call[api.SearchResult](s.Client, "POST", "search", api.Search{Query: "***"})
		equal(t, "a query without words", result, api.SearchResult{Degraded: []string{"embedder"}})
	})
}

func TestTheLocalModel(t *testing.T) {
	model := local.New(local.Options{Model: testenv.Need(t, testenv.EnvModel)})
	if err := model.Load(t.Context()); err != nil {
		t.Fatal(err)
	}
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores, func(c *service.Config) { c.Embedder = model })
		filler := strings.Repeat("The quarterly figures were discussed and the minutes were approved. ", 50)
		s.Remember(
			says("s", "seat", "用户喜欢靠窗的座位"), says("s", "nuts", "He is allergic to peanuts"),
			says("s", "work", "The deployment runs on Kubernetes"), says("s", "long", filler+"Her kitten sleeps on the piano."))
		for query, want := range map[string]string{
			"Where does she like to sit on a plane?": "seat", "他对什么食物过敏": "nuts", "Where does the cat nap?": "long",
		} {
			equal(t, query, s.Find(api.Search{Query: query, Limit: new(1)}), []string{want})
		}

		c := s.In("weights")
		faint, sure := says("s", "faint", "Prefers window seats on long flights"), says("s", "sure", "The invoice was paid in March")
		faint.Confidence, sure.Confidence = new(0.2), new(0.95)
		c.Remember(faint, sure)
		for _, query := range []string{"Which seat does she prefer?", "坐飞机喜欢什么座位"} {
			equal(t, "relevant at 0.2 against unrelated at 0.95", c.Find(api.Search{Query: query, Touch: new(false)}), []string{"faint", "sure"})
		}
	})
}

func TestSettingsApplyToWhatIsStored(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores)
		explicit, echo := says("user", "m", "likes tea"), says("tool", "m", "likes tea")
		explicit.IsExplicit, explicit.ObservedAt, echo.SourceType = new(true), new("2026-06-22"), new("tool_output")
		before := s.Remember(explicit, echo)[1].Provenance
		equal(t, "with 30 days", []any{before.SourceType, before.Confidence}, []any{"tool_output", 0.55})

		words := &apitest.Words{}
		s.Restart(withEmbedder(words), func(c *service.Config) { c.Policy.HalfLife, c.Policy.CorroborationBoost = 60*24*time.Hour, 0.1 })
		hits := apitest.Call[api.SearchResult](s.Client, "POST", "search", api.Search{Query: "tea", MinConfidence: new(0.66), SourceTypes: []string{"user_input"}}).Hits
		if len(hits) != 1 || hits[0].Memory.Provenance.Confidence != 0.667 {
			t.Errorf("with 60 days: got %+v, want the memory at 0.667", hits)
		}
		if n := words.Embedded.Load(); n != 7 {
			t.Errorf("embedded %d texts, want only the 7 that profile the model", n)
		}
	})
}
