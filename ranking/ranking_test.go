package ranking

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/internal/keywords"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/knowledge/rules"
)

var now = time.Date(2026, 8, 1, 12, 0, 0, 0, time.UTC)

// inRow measures texts that follow each other in one source, and are all equally near in meaning.
func inRow(query string, texts ...string) Measurements {
	candidates := lists.Map(texts, func(text string) *Candidate { return &Candidate{Found: Found{Meaning: 0.2}, Text: text, Observed: now} })
	for i := 1; i < len(candidates); i++ {
		candidates[i].Before[0], candidates[i-1].After[0] = candidates[i-1], candidates[i]
	}
	return measureFor(query, candidates)
}

func measureFor(query string, candidates []*Candidate) Measurements {
	rarity := keywords.NewRarity(lists.Map(candidates, func(c *Candidate) []uint32 { return keywords.Document(c.Text).Terms }))
	return Measure(Query{Text: query, Keywords: rarity.Query(query), HasVector: true, Periods: rules.Default().Periods(query, now)}, candidates)
}

func column(m Measurements, signal string) []float64 {
	i := slices.IndexFunc(Signals, func(s Signal) bool { return s.Name == signal })
	return lists.Map(m.Values, func(values []float64) float64 { return values[i] })
}

func TestWhichTextsASignalAppliesTo(t *testing.T) {
	for _, c := range []struct {
		signal, query string
		texts         []string
		want          []bool
	}{
		{"other_speaker", "What does Ann's dog eat?", []string{"Ann: hello", "Joanna: hello", "a plain fact"}, []bool{false, true, false}},
		{"other_speaker", "小李喜欢什么？", []string{"小李：你好", "小王：你好"}, []bool{false, true}},
		{"other_speaker", "What is planned?", []string{"Ann: hello", "Bo: hello"}, []bool{false, false}},
		{"other_speaker", "note", []string{"Note: one", "Note: two"}, []bool{false, false}},
		{"after_match", "dog", []string{"Is it a dog? :)", "Yes", "A dog? No.", "Yes", "what dog is it", "Mine", "dog 是你的吗", "是"}, []bool{false, true, false, false, false, true, false, true}},
		{"filler", "thanks", []string{"OK, got it!", "好的，谢谢", "Thanks!", "好吃", "Good dog"}, []bool{true, true, false, false, false}},
		{"tells_when", "When did she move?", []string{"Ann: moved last week", "Bo: 上个月搬了家", "Ann: moved"}, []bool{true, true, false}},
		{"tells_when", "Whenever she moves", []string{"Ann: moved last week", "Bo: yes"}, []bool{false, false}},
		{"after_match", "Emma lives", []string{"Emma lives in Berlin", "Emma is allergic"}, []bool{false, false}},
		{"after_match", "dog name", []string{"Ann: my dog needs a name", "Bo: Biscuit"}, []bool{false, true}},
	} {
		got := lists.Map(column(inRow(c.query, c.texts...), c.signal), func(value float64) bool { return value > 0 })
		if !slices.Equal(got, c.want) {
			t.Errorf("%s for %q on %q: got %v, want %v", c.signal, c.query, c.texts, got, c.want)
		}
	}
}

func TestAPeriodBeatsTheDaysAroundIt(t *testing.T) {
	candidates := lists.Map([]int{-1, 0, -2, -30}, func(days int) *Candidate { return &Candidate{Text: "lunch", Observed: now.AddDate(0, 0, days)} })
	got := column(measureFor("lunch yesterday", candidates), "period")
	if got[0] != 1 || got[1] >= 1 || got[2] >= got[1] || got[2] <= 0 || got[3] != 0 {
		t.Errorf("yesterday, today, the day before and last month have %v", got)
	}
}

func TestTheWeightsAreThoseOfTheSignals(t *testing.T) {
	for _, profile := range []Profile{Default().Full, Default().Keywords} {
		for _, part := range []struct {
			weights Weights
			signals []Signal
		}{{profile.Signals, Signals}, {profile.Topic, TopicSignals}} {
			for name, weight := range part.weights {
				i := slices.IndexFunc(part.signals, func(s Signal) bool { return s.Name == name })
				if i < 0 || part.signals[i].Against != (weight < 0) {
					t.Errorf("%s has the weight %v, and is no signal of that sign; run bench/fit", name, weight)
				}
			}
		}
	}
	for i, weight := range Default().Full.Signals.Of(Signals) {
		if weight == 0 {
			t.Errorf("%s has no weight; run bench/fit, or remove it", Signals[i].Name)
		}
	}
}

func TestRerankingKeepsWhatWasReadAhead(t *testing.T) {
	ranked := Default().Rank(inRow("red apple", "a red apple", "an apple", "a stone"))
	ranked.Rerank(ranked.Best(2), []float64{-40, -5})
	if got := ranked.Best(3); !slices.Equal(got, []int{1, 0, 2}) {
		t.Errorf("the order is %v", got)
	}
	for i, points := range ranked.Points {
		for _, part := range ranked.Explain(i) {
			points -= part.Points
		}
		if points > 1e-9 || points < -1e-9 || ranked.Relevance(i) > 1 {
			t.Errorf("candidate %d has %v points unexplained, and the relevance %v", i, points, ranked.Relevance(i))
		}
	}
}

func TestAReplyIsRerankedWithWhatItAnswers(t *testing.T) {
	long := strings.Repeat("Nothing happened. ", 100) + "The dog barked."
	got := inRow("dog", "Where is the dog?", "Outside.", long).Passages
	if got[1] != "Where is the dog?\nOutside." || len(got[2]) > excerptSize || !strings.HasSuffix(got[2], "The dog barked.") {
		t.Errorf("the passages are %q", got)
	}
}
