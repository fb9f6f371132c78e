// Command embedded measures search time and memory on the embedded stores.
//
//	embedded [-memories N] [-namespaces N] [-searches N]
//
// It builds the service, runs it on temporary data folders with a mock
// embedder on the loopback address, and drives it over HTTP. What it compares
// is timed in alternation, so a busy machine slows both sides alike.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http/httptest"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/process"
	"github.com/stemma-memory/stemma/bench/internal/synthetic"
	"github.com/stemma-memory/stemma/internal/simd"
)

type bench struct {
	out                            io.Writer
	memories, namespaces, searches int

	dir, program string
	embedder     synthetic.Embedder
	embedderURL  string
}

func main() {
	b := &bench{out: os.Stdout}
	flag.IntVar(&b.memories, "memories", 100_000, "memories in the large namespace; 0 skips it")
	flag.IntVar(&b.namespaces, "namespaces", 10_000, "small namespaces; 0 skips them")
	flag.IntVar(&b.searches, "searches", 200, "searches for each figure")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := b.run(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func (b *bench) run(ctx context.Context) (err error) {
	if b.searches < 1 {
		return errors.New("-searches must be at least 1")
	}
	if b.dir, err = os.MkdirTemp("", "stemma-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	if b.program, err = process.Build(ctx, b.dir); err != nil {
		return err
	}
	mock := httptest.NewServer(&b.embedder)
	defer mock.Close()
	b.embedderURL = mock.URL

	fmt.Fprintf(b.out, "%s/%s, %d cores, %s; medians of %d searches\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), simd.Name(), b.searches)
	if b.memories > 0 {
		if err := b.large(ctx); err != nil {
			return err
		}
	}
	if b.namespaces > 0 {
		return b.crowd(ctx)
	}
	return nil
}

func (b *bench) start(ctx context.Context, folder string) (*process.Service, error) {
	return process.Start(ctx, b.program, "STEMMA_DATA_DIR="+filepath.Join(b.dir, folder),
		"STEMMA_EMBEDDER=openai", "STEMMA_EMBEDDER_MODEL=mock", "STEMMA_EMBEDDER_URL="+b.embedderURL)
}

func store(ctx context.Context, s *process.Service, namespace string, statements []api.Statement) error {
	_, err := s.Store(ctx, namespace, statements)
	return err
}

// step is something to time, for a query.
type step func(query string) error

func searching(ctx context.Context, s *process.Service, namespace string, request api.Search) step {
	return func(query string) error {
		request.Query = query
		_, err := s.Search(ctx, namespace, request)
		return err
	}
}

// timing is in milliseconds.
type timing struct{ median, mean, p95 float64 }

func (t timing) String() string {
	return fmt.Sprintf("%6.2f ms (mean %6.2f, p95 %6.2f)", t.median, t.mean, t.p95)
}

// alternate runs each step in turn for every query, after a few rounds that it does not count.
func (b *bench) alternate(steps ...step) ([]timing, error) {
	const warmUp = 5
	queries, samples := synthetic.NewWriter(2), make([][]float64, len(steps))
	for range warmUp + b.searches {
		query := queries.Text(6)
		for i, do := range steps {
			start := time.Now()
			if err := do(query); err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], time.Since(start).Seconds()*1000)
		}
	}
	timings := make([]timing, len(steps))
	for i := range samples {
		sorted := slices.Sorted(slices.Values(samples[i][warmUp:]))
		timings[i] = timing{median: sorted[len(sorted)/2], p95: sorted[len(sorted)*95/100]}
		for _, ms := range sorted {
			timings[i].mean += ms / float64(len(sorted))
		}
	}
	return timings, nil
}

// reportMemory compares all that the process holds with the raw size of so many vectors.
func (b *bench) reportMemory(s *process.Service, when string, vectors int) {
	now, peak, err := s.Resident()
	if err != nil {
		fmt.Fprintf(b.out, "  memory %-22s %v\n", when, err)
		return
	}
	fmt.Fprintf(b.out, "  memory %-22s %6.0f MB, peak %.0f MB", when, float64(now)/1e6, float64(peak)/1e6)
	if raw := float64(vectors * synthetic.Dimensions * 4); raw > 0 {
		fmt.Fprintf(b.out, ": %.2f× and %.2f× the vectors' %.0f MB", float64(now)/raw, float64(peak)/raw, raw/1e6)
	}
	fmt.Fprintln(b.out)
}
