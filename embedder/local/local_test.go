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

	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/internal/dev/tinymodel"
	"github.com/stemma-memory/stemma/internal/simd"
)

func quiet(model string) *Embedder {
	return New(Options{Model: model, Logger: slog.New(slog.DiscardHandler)})
}

func load(t *testing.T, model string) *Embedder { return loaded(t, quiet(model)) }

func loadFloat32(t *testing.T, model string) *Embedder {
	return loaded(t, New(Options{Model: model, Float32: true, Logger: slog.New(slog.DiscardHandler)}))
}

func loaded(t *testing.T, e *Embedder) *Embedder {
	t.Helper()
	if err := e.Load(t.Context()); err != nil {
		t.Fatal(err)
	}
	return e
}

func TestAgreesWithAPlainForwardPass(t *testing.T) {
	texts := []string{"", "a", "two words", "bad \xff byte", strings.Repeat("x", 29), strings.Repeat("y", tinymodel.Tokens-3), "end"}
	for kind, pooling := range map[string]string{"bert": "mean_tokens", "xlm-roberta": "cls_token"} {
		model := tinymodel.Embedder(t, kind, pooling)
		e := loadFloat32(t, model.Dir)
		documents, err := e.Documents(t.Context(), texts)
		if err != nil {
			t.Fatal(err)
		}
		for i, text := range texts {
			ids, _ := e.Tokens(text)
			want := model.Embed(ids)
			query, err := e.Query(t.Context(), text)
			if err != nil || len(documents[i]) != 1 {
				t.Fatalf("%s, %q: %d parts, error %v", kind, text, len(documents[i]), err)
			}
			for _, got := range []embedder.Vector{query, documents[i][0]} {
				for j, v := range want {
					if !(math.Abs(float64(got[j])-v) < 1e-5) {
						t.Fatalf("%s, %q: value %d is %g, want %g", kind, text, j, got[j], v)
					}
				}
			}
		}
	}
}

// checkInt8 checks that the default can use an index that was built in float32.
func checkInt8(t *testing.T, model string, texts []string) {
	t.Helper()
	fast, exact := load(t, model), loadFloat32(t, model)
	if fast.Name() != exact.Name() {
		t.Errorf("the names %q and %q differ", fast.Name(), exact.Name())
	}
	stored, err := exact.Documents(t.Context(), texts)
	if err != nil {
		t.Fatal(err)
	}
	batched, err := fast.Documents(t.Context(), texts)
	if err != nil {
		t.Fatal(err)
	}
	for i, text := range texts {
		query, err := fast.Query(t.Context(), text)
		if err != nil {
			t.Fatal(err)
		}
		if cosine := simd.Dot(query, stored[i][0]); !(cosine > 0.995) {
			t.Errorf("%q: the cosine with float32 is %g", text, cosine)
		}
		if slices.Equal(query, stored[i][0]) == simd.FastInt8() {
			t.Errorf("%q: the default must be int8 exactly where that is fast", text)
		}
		if !slices.Equal(query, batched[i][0]) {
			t.Errorf("%q: the vector depends on the rest of its batch", text)
		}
	}
}

func TestInt8StaysComparableWithFloat32(t *testing.T) {
	texts := []string{"", "a", "two words", "bad \xff byte", strings.Repeat("x", 29)}
	checkInt8(t, tinymodel.Embedder(t, "bert", "mean_tokens").Dir, texts)
	checkInt8(t, tinymodel.Embedder(t, "xlm-roberta", "cls_token").Dir, texts)
}

func TestConcurrentCallsAgree(t *testing.T) {
	e := quiet(tinymodel.Embedder(t, "bert", "cls_token").Dir)
	texts := []string{"short", strings.Repeat("far too long ", 40), "last"}
	results := make([][][]embedder.Vector, 6)
	var group sync.WaitGroup
	for i := range results {
		group.Go(func() {
			err := e.Load(t.Context())
			if err == nil {
				results[i], err = e.Documents(t.Context(), texts)
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	for _, got := range results {
		if len(got) != 3 || len(got[1]) < 2 || len(got[2]) != 1 ||
			!slices.EqualFunc(slices.Concat(got...), slices.Concat(results[0]...), slices.Equal) {
			t.Fatal("the results differ or have the wrong parts")
		}
	}
}

func TestQueryPassesBusyDocuments(t *testing.T) {
	e := load(t, tinymodel.Embedder(t, "bert", "cls_token").Dir)
	release, ok := e.batchSlots.TryAcquire(t.Context(), runtime.GOMAXPROCS(0))
	if !ok {
		t.Fatal("a slot is taken")
	}
	defer release()
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error)
	go func() {
		_, err := e.Documents(ctx, []string{"waiting"})
		done <- err
	}()
	if _, err := e.Query(ctx, strings.Repeat("longer than the window ", 9)); err != nil {
		t.Error(err)
	}
	cancel()
	if err := <-done; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestSplitCoversAndOverlaps(t *testing.T) {
	for _, window := range []int{1, 5, 126} {
		var tokens []int32
		for n := range int32(400) {
			tokens = append(tokens, n)
			parts := split(tokens, window)
			next, overlap := int32(0), int32(0)
			for _, part := range parts {
				if len(part) > window || part[0] > next-overlap {
					t.Fatalf("window %d: bad parts %v", window, parts)
				}
				next, overlap = part[len(part)-1]+1, int32(len(part)/3)
			}
			if next != n+1 || (len(parts) == 1) != (len(tokens) <= window) {
				t.Fatalf("window %d: bad parts %v", window, parts)
			}
		}
	}
}

func TestBadFolders(t *testing.T) {
	swap := func(old, with string) func(string) string {
		return func(s string) string { return strings.Replace(s, old, with, 1) }
	}
	model := tinymodel.Embedder(t, "bert", "cls_token")
	e := quiet(model.Dir)
	for _, c := range []struct {
		file   string
		damage func(string) string
		want   string
	}{
		{"config.json", swap("{", ""), "config.json is damaged"},
		{"config.json", swap("bert", "mpnet"), `"mpnet" is unsupported`},
		{"config.json", swap("gelu", "relu"), `"relu" is unsupported`},
		{"config.json", swap(`heads":2`, `heads":0`), "missing or negative"},
		{"config.json", swap(`heads":2`, `heads":4`), "multiples of 32"},
		{"config.json", swap(`layers":2`, `layers":2000000000`), "lacks encoder.layer.2"},
		{"config.json", swap(":96", ":128"), "has the shape"},
		{"modules.json", swap("Pooling", "Dense"), `"Dense" is unsupported`},
		{"1_Pooling/config.json", swap("cls_token", "max_tokens"), `"max_tokens" is unsupported`},
		{"sentence_bert_config.json", swap("40", "2"), "too small"},
		{"tokenizer.json", swap("Unigram", "BPE"), `"BPE" is unsupported`},
		{"tokenizer.json", swap("Metaspace", "ByteLevel"), `"ByteLevel" is unsupported`},
		{"tokenizer.json", swap(`"id":2`, `"id":99`), "outside"},
		{"tokenizer.json", swap(`["a",-2]`, `[]`), "damaged"},
		{"model.safetensors", func(string) string { return "version https://git-lfs" }, "not a safetensors file"},
		{"model.safetensors", func(s string) string { return s[:20] }, "damaged header"},
		{"model.safetensors", func(s string) string { return s[:len(s)-1] }, "cut short"},
		{"model.safetensors", func(s string) string { return s[:len(s)-4] + "\xff\xff\xff\xff" }, "not finite"},
		{"model.safetensors", swap("F32", "I32"), "unsupported type"},
	} {
		good := model.Read(t, c.file)
		model.Write(t, c.file, c.damage(good))
		if err := e.Load(t.Context()); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Fatalf("%s: got %v, want %q", c.file, err, c.want)
		}
		model.Write(t, c.file, good)
	}
	if _, err := e.Query(t.Context(), "a"); err == nil {
		t.Error("Query worked before Load")
	}
	if err := e.Load(t.Context()); err != nil {
		t.Errorf("after the repair: %v", err)
	}
	if err := quiet(t.TempDir()).Load(t.Context()); err == nil || !strings.Contains(err.Error(), "config.json is missing") {
		t.Errorf("an empty folder: got %v", err)
	}
}
