package main

import (
	"context"
	"errors"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/process"
	"github.com/stemma-memory/stemma/bench/internal/synthetic"
	"github.com/stemma-memory/stemma/bench/internal/timing"
)

const (
	neighbour   = "neighbour"
	searchPause = 10 * time.Millisecond
	idleTime    = 8 * time.Second
)

// searchDuring searches the neighbour, one request at a time, for as long as work runs.
func (b bench) searchDuring(ctx context.Context, samples *timing.Samples, work func() error) error {
	done, queries := make(chan error, 1), synthetic.NewWriter(2)
	go func() { done <- work() }()
	for {
		err := samples.Time(func() error {
			result, err := process.Post[api.SearchResult](ctx, b.Route(neighbour, "search"), api.Search{Query: "w1 " + queries.Text(5)})
			if err == nil && len(result.Hits) == 0 {
				return errors.New("a search of the neighbour found nothing")
			}
			return err
		})
		if err != nil {
			return errors.Join(err, <-done)
		}
		select {
		case err := <-done:
			return err
		case <-time.After(searchPause):
		}
	}
}
