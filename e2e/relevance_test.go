package e2e

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/embedder/local"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/service"
)

func observedAt(when string, statement api.Statement) api.Statement {
	statement.ObservedAt = &when
	return statement
}

func search(c apitest.Client, request api.Search) api.SearchResult {
	request.Touch = new(false)
	return apitest.Call[api.SearchResult](c, "POST", "search", request)
}

func first(c apitest.Client, query string) []string {
	return c.Find(api.Search{Query: query, Limit: new(1), Touch: new(false)})
}

func TestTheRightMemoryComesFirst(t *testing.T) {
	model := local.New(local.Options{Model: testenv.Need(t, testenv.EnvModel)})
	if err := model.Load(t.Context()); err != nil {
		t.Fatal(err)
	}
	folder := says("s", "right", "Bring the blue folder")
	folder.Tags = []string{"taxes"}
	filler := []api.Statement{says("c", "thanks", "Thanks!"), says("c", "ok", "好的"), says("c", "xiexie", "谢谢")}
	cases := []struct {
		stored  []api.Statement
		queries []string
	}{
		{append(filler, observedAt("2026-01-10", says("s", "right", "我不吃辣，对海鲜过敏。"))), []string{"过敏"}},
		{append(filler, observedAt("2026-01-10", says("s", "right", "My doctor says my blood pressure is too high, so I take pills now."))), []string{"health", "健康"}},
		{[]api.Statement{says("s", "right", "kiln-dev-api runs on port 7003"), says("s", "a", "kiln-api-dev runs on port 7001")}, []string{"kiln-dev-api"}},
		{[]api.Statement{says("s", "right", "The gateway is 10.0.1.2"), says("s", "a", "The gateway is 10.0.2.1")}, []string{"10.0.1.2"}},
		{[]api.Statement{says("s", "right", "The bug is in v1.2.3"), says("s", "a", "The bug is in v1.3.2")}, []string{"which bug is in v1.2.3?"}},
		{
			[]api.Statement{observedAt("2026-07-31T12:00:00Z", says("s", "right", "Lunch was tacos")), says("s", "a", "Lunch was soup")},
			[]string{"What was lunch yesterday?", "昨天午饭吃了什么？"},
		},
		{[]api.Statement{observedAt("2026-07-31T12:00:00Z", says("s", "right", "午饭吃了饺子")), says("s", "a", "午饭吃了面条")}, []string{"昨天午饭吃了什么？"}},
		{[]api.Statement{says("s", "right", "周嵐的簽證下個月到期"), says("s", "a", "李明的身份证丢了"), says("s", "b", "合同已经签了")}, []string{"签证"}},
		{[]api.Statement{folder, says("s", "a", "Pay the plumber")}, []string{"taxes"}},
	}
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores, func(c *service.Config) { c.Embedder = model })
		for i, c := range cases {
			client := s.In(name("case", i))
			client.Remember(c.stored...)
			for _, query := range c.queries {
				equal(t, query, first(client, query), []string{"right"})
			}
		}

		berlin := says("notes", "berlin", "Emma lives in Berlin")
		s.In("same").Remember(berlin, says("notes", "peanuts", "Emma is allergic to peanuts"))
		s.In("apart").Remember(berlin, says("other", "peanuts", "Emma is allergic to peanuts"))
		where := api.Search{Query: "Where does Emma live?"}
		equal(t, "the relevance of a fact from the same source", search(s.In("same"), where).Hits[1].Relevance, search(s.In("apart"), where).Hits[1].Relevance)

		for query, want := range map[string]int{"Which city is Emma in?": 1, "艾玛住在哪个城市？": 1, "How do I bleed a radiator?": 0, "怎样给暖气片排气？": 0} {
			hits := search(s.In("same"), api.Search{Query: query, MinRelevance: new(0.2), Limit: new(1)}).Hits
			equal(t, query+" at min_relevance 0.2", len(hits), want)
		}
	})
}

func TestAMemoryIsFoundByItsID(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores)
		s.Remember(says("s", "note-17", "prefers window seats"), says("s", "other", "note 17 was about lunch"))
		for _, query := range []string{"note-17", "what does note-17 say?"} {
			equal(t, query, first(s.Client, query), []string{"note-17"})
		}
		equal(t, "under a filter that it fails", s.Find(api.Search{Query: "note-17", Tags: []string{"absent"}}), nil)
	})
}

func TestANegationCountsAsAKeyword(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores, keywordsOnly)
		s.Remember(says("s", "no", "Dogs are not allowed"), says("s", "yes", "Dogs are allowed"))
		equal(t, "the first hit", first(s.Client, "dogs not allowed"), []string{"no"})
	})
}

func TestADayIsThatOfTheTimeZone(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores)
		s.Remember(observedAt("2026-07-10T20:00:00Z", says("a", "evening", "went swimming")), observedAt("2026-07-11T20:00:00Z", says("b", "next", "went swimming")))
		for zone, want := range map[string]string{"UTC": "next", "Asia/Shanghai": "evening"} {
			equal(t, zone, s.Find(api.Search{Query: "swimming on 11 July 2026", TimeZone: &zone, Limit: new(1)}), []string{want})
		}
	})
}

func TestAHigherLimitOnlyAddsHits(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores)
		words := strings.Fields("tea dog garden piano train letter winter market river candle")
		s.Remember(many(400, func(i int) api.Statement {
			turn := says(name("chat", i/8), name("m", i), []string{"Ann: ", "Bo: "}[i%2]+words[i%10]+" "+words[i/10%10]+name(" remark ", i))
			turn.Confidence = new(0.1 + float64(i%9)/10)
			return turn
		})...)
		for _, weight := range []*float64{nil, new(0.0), new(1.0)} {
			few := search(s.Client, api.Search{Query: "Did Ann see the dog in the garden?", Limit: new(10), ConfidenceWeight: weight}).Hits
			all := search(s.Client, api.Search{Query: "Did Ann see the dog in the garden?", Limit: new(200), ConfidenceWeight: weight}).Hits
			equal(t, "the number of hits", len(all), 200)
			equal(t, "the first ten", all[:10], few)
			scores := lists.Map(all, func(h api.Hit) float64 { return -h.Score })
			if !slices.IsSorted(scores) {
				t.Errorf("the hits are not in the order of their scores: %v", scores)
			}
		}
	})
}

func TestExplainAndExcerpt(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores)
		minutes := strings.Repeat("The figures were discussed and the minutes were approved. ", 30)
		s.Remember(says("a", "long", minutes+"The kitten sleeps on the piano. "+minutes), says("b", "short", "a piano"))

		hits := search(s.Client, api.Search{Query: "kitten sleeps piano", Explain: true}).Hits
		sums := map[string]float64{}
		for _, hit := range hits {
			long := hit.Memory.ID == "long"
			equal(t, hit.Memory.ID+" has an excerpt with the match", strings.Contains(hit.Excerpt, "The kitten sleeps on the piano."), long)
			equal(t, "the excerpt is a short part of the text", len(hit.Excerpt) <= 480 && strings.Contains(hit.Memory.Text, hit.Excerpt), true)
			for _, signal := range hit.Signals {
				sums[hit.Memory.ID] += signal.Points
				if signal.Name == "keyword_share" && long && math.Abs(signal.Value-1) > 1e-9 {
					t.Errorf("the text with every word has %+v", signal)
				}
			}
		}
		if sums[hits[0].Memory.ID] <= sums[hits[1].Memory.ID] {
			t.Errorf("the points are %v, and %s is first", sums, hits[0].Memory.ID)
		}
		equal(t, "signals without explain", search(s.Client, api.Search{Query: "piano"}).Hits[0].Signals, nil)
	})
}

// likes is a reranker that favours the texts with one word.
type likes struct {
	word  string
	down  atomic.Bool
	loads atomic.Int64
}

func (l *likes) Name() string { return "likes" }

func (l *likes) Load(context.Context) error {
	l.loads.Add(1)
	return l.health()
}

func (l *likes) health() error {
	if l.down.Load() {
		return errors.New("the test has taken the reranker down")
	}
	return nil
}

func (l *likes) Score(_ context.Context, _ string, texts []string) ([]float64, error) {
	return lists.Map(texts, func(text string) float64 { return 100 * float64(strings.Count(text, l.word)) }), l.health()
}

func TestRerank(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		model := &likes{word: "aisle"}
		s := apitest.Start(t, stores, func(c *service.Config) { c.Reranker = model })
		s.Remember(says("a", "window", "a window seat"), says("b", "aisle", "an aisle seat"))
		expect := func(when, id string, degraded ...string) {
			t.Helper()
			result := search(s.Client, api.Search{Query: "window seat", Rerank: true})
			equal(t, when, append([]string{result.Hits[0].Memory.ID}, result.Degraded...), append([]string{id}, degraded...))
		}
		equal(t, "without rerank", first(s.Client, "window seat"), []string{"window"})
		equal(t, "loads before the first use", model.loads.Load(), 0)

		model.down.Store(true)
		expect("when it can't load", "window", "reranker")
		model.down.Store(false)
		expect("once it can", "aisle")
		signals := search(s.Client, api.Search{Query: "window seat", Rerank: true, Explain: true}).Hits[0].Signals
		equal(t, "its signal", slices.ContainsFunc(signals, func(s api.Signal) bool { return s.Name == "reranker" && s.Value == 100 }), true)
		model.down.Store(true)
		expect("when it fails", "window", "reranker")

		s.Restart()
		expect("when there is none", "window", "reranker")
	})
}
