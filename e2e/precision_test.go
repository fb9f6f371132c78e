package e2e

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/embedder/local"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
	"github.com/stemma-memory/stemma/service"
)

// watchedEmbedder counts the calls that embed one text.
type watchedEmbedder struct {
	embedder.Embedder
	text  string
	calls *atomic.Int32
}

func (w watchedEmbedder) Documents(ctx context.Context, texts []string) ([][]embedder.Vector, error) {
	if slices.Contains(texts, w.text) {
		w.calls.Add(1)
	}
	return w.Embedder.Documents(ctx, texts)
}

func TestAChangeOfPrecisionEmbedsNothingAgain(t *testing.T) {
	const text = "用户喜欢靠窗的座位"
	load := func(exact bool) embedder.Embedder {
		model := local.New(local.Options{Model: testenv.Need(t, testenv.EnvModel), Float32: exact})
		if err := model.Load(t.Context()); err != nil {
			t.Fatal(err)
		}
		return model
	}
	exact, fast := load(true), load(false)
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		var calls atomic.Int32
		using := func(model embedder.Embedder) apitest.Option {
			return func(c *service.Config) { c.Embedder = watchedEmbedder{model, text, &calls} }
		}
		s := apitest.Start(t, stores, using(exact))
		s.Remember(says("s", "seat", text), says("s", "work", "The deployment runs on Kubernetes"))
		s.AwaitIndexed()
		equal(t, "the text was embedded", calls.Swap(0) > 0, true)
		for _, model := range []embedder.Embedder{fast, exact} {
			s.Restart(using(model))
			s.Remember(says("s", "nuts", "He is allergic to peanuts"))
			s.AwaitIndexed()
			for query, want := range map[string]string{"Where does she like to sit on a plane?": "seat", "他对什么食物过敏": "nuts"} {
				equal(t, query, s.Find(api.Search{Query: query, Limit: new(1)}), []string{want})
			}
			equal(t, "times that it was embedded again", calls.Load(), int32(0))
		}
	})
}
