package local

import (
	"context"
	"errors"
	"log/slog"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	localembedder "github.com/stemma-memory/stemma/embedder/local"
	"github.com/stemma-memory/stemma/internal/dev/tinymodel"
	"github.com/stemma-memory/stemma/internal/simd"
)

var (
	discard = slog.New(slog.DiscardHandler)
	kinds   = []string{tinymodel.BERT, tinymodel.RoBERTa}
	untidy  = []string{
		"", " \t\n", "a", "two words", "bad \xff byte", "nul \x00", "座位 🍵", "marks <s> in </s> it",
		strings.Repeat("far too long ", 1<<16), strings.Repeat("茶", 1<<16), "end",
	}
)

func quiet(model string) *Reranker { return New(Options{Model: model, Logger: discard}) }

func score(t *testing.T, r *Reranker, query string, texts ...string) []float64 {
	t.Helper()
	scores, err := r.Score(t.Context(), query, texts)
	if err != nil || len(scores) != len(texts) {
		t.Fatalf("got %d scores for %d texts, and the error %v", len(scores), len(texts), err)
	}
	return scores
}

func TestAgreesWithAPlainForwardPass(t *testing.T) {
	for _, kind := range kinds {
		model := tinymodel.CrossEncoder(t, kind)
		for exact, tolerance := range map[bool]float64{true: 1e-4, false: 0.1} {
			r := New(Options{Model: model.Dir, Float32: exact, Logger: discard})
			for _, query := range []string{"", "which seat", strings.Repeat("why ", 1<<16)} {
				for i, got := range score(t, r, query, untidy...) {
					ids, _ := r.Tokens(query, untidy[i])
					if want := model.Score(ids); !(math.Abs(got-want) < tolerance) {
						t.Errorf("%s, float32 %t, %.20q and %.20q: got %g, want %g", kind, exact, query, untidy[i], got, want)
					}
				}
			}
		}
	}
}

func TestTheDefaultIsInt8WhereThatIsFast(t *testing.T) {
	dir := tinymodel.CrossEncoder(t, tinymodel.BERT).Dir
	exact := score(t, New(Options{Model: dir, Float32: true, Logger: discard}), "tea", untidy...)
	if same := slices.Equal(score(t, quiet(dir), "tea", untidy...), exact); same == simd.FastInt8() {
		t.Errorf("on %s, the same scores as float32: %t", simd.Name(), same)
	}
}

func TestTheLongerOfAPairIsCut(t *testing.T) {
	// A word of one letter, repeated, has a token for each letter and one for its space.
	word := func(letter int32, tokens int) (string, []int32) {
		return strings.Repeat(string('a'+letter), tokens-1),
			append([]int32{tinymodel.Space}, slices.Repeat([]int32{tinymodel.A + letter}, tokens-1)...)
	}
	open, end := []int32{tinymodel.Open}, []int32{tinymodel.Close}
	for kind, separators := range map[string]int{tinymodel.BERT: 1, tinymodel.RoBERTa: 2} {
		r := quiet(tinymodel.CrossEncoder(t, kind).Dir)
		score(t, r, "")
		room := tinymodel.Tokens - 2 - separators
		for _, c := range []struct{ query, text, keptQuery, keptText int }{
			{3, 5, 3, 5},
			{3, room - 3, 3, room - 3},
			{3, 100, 3, room - 3},
			{100, 3, room - 3, 3},
			{90, 100, room / 2, room - room/2},
			{100, 90, room - room/2, room / 2},
		} {
			query, queryIDs := word(0, c.query)
			text, textIDs := word(1, c.text)
			want := slices.Concat(open, queryIDs[:c.keptQuery], slices.Repeat(end, separators), textIDs[:c.keptText], end)
			if got, err := r.Tokens(query, text); err != nil || !slices.Equal(got, want) {
				t.Errorf("%s, %+v: got %v and the error %v, want %v", kind, c, got, err, want)
			}
		}
	}
}

func TestAScoreDependsOnItsPairAlone(t *testing.T) {
	r := quiet(tinymodel.CrossEncoder(t, tinymodel.RoBERTa).Dir)
	together := make([][]float64, 6)
	var group sync.WaitGroup
	for i := range together { // all of them first uses
		group.Go(func() {
			var err error
			if together[i], err = r.Score(t.Context(), "tea", untidy); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	var alone []float64
	for _, text := range untidy {
		alone = append(alone, score(t, r, "tea", text)...)
	}
	for _, got := range together {
		if !slices.Equal(got, alone) {
			t.Errorf("got %v together, and %v alone", got, alone)
		}
	}
}

func TestAFailedLoadNamesItsCauseAndIsTriedAgain(t *testing.T) {
	model := tinymodel.CrossEncoder(t, tinymodel.BERT)
	r := quiet(model.Dir)
	for _, c := range []struct{ file, old, with, want string }{
		{"config.json", `"0":"score"`, `"0":"no","1":"yes"`, "exactly one label"},
		{"config.json", `"bert"`, `"deberta-v2"`, `"deberta-v2" is unsupported`},
		{"tokenizer_config.json", "40", "3", "too small"},
		{"model.safetensors", "classifier.bias", "classifier.BIAS", "lacks classifier.bias"},
	} {
		good := model.Read(t, c.file)
		model.Write(t, c.file, strings.Replace(good, c.old, c.with, 1))
		if _, err := r.Score(t.Context(), "tea", untidy); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Fatalf("%s: got %v, want %q", c.file, err, c.want)
		}
		model.Write(t, c.file, good)
	}
	score(t, r, "tea", "after the repair")
}

func TestTheDefaultModelIsSoughtAtFirstUse(t *testing.T) {
	t.Setenv("HF_HUB_CACHE", t.TempDir())
	t.Setenv("HF_HUB_OFFLINE", "1")
	_, err := quiet("").Score(t.Context(), "tea", untidy)
	if err == nil || !strings.Contains(err.Error(), DefaultModel) || !strings.Contains(err.Error(), "HF_HUB_OFFLINE") {
		t.Errorf("got %v", err)
	}
}

func TestABusyRerankerHoldsUpNoEmbeddingAndCanBeLeft(t *testing.T) {
	r := quiet(tinymodel.CrossEncoder(t, tinymodel.BERT).Dir)
	release, ok := r.slots.TryAcquire(t.Context(), runtime.GOMAXPROCS(0))
	if !ok {
		t.Fatal("a slot is taken")
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	done := make(chan error, 1)
	go func() {
		_, err := r.Score(ctx, "tea", untidy)
		done <- err
	}()
	for r.slots.Load().Waiters == 0 && len(done) == 0 {
		runtime.Gosched()
	}

	e := localembedder.New(localembedder.Options{Model: tinymodel.Embedder(t, tinymodel.BERT, "cls_token").Dir, Logger: discard})
	if err := e.Load(ctx); err != nil {
		t.Fatal(err)
	}
	if _, err := e.Query(ctx, "tea"); err != nil {
		t.Error(err)
	}

	cancel()
	if err := <-done; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	release()
	score(t, r, "tea", "afterwards")
}
