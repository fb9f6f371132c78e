package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/dataset"
	"github.com/stemma-memory/stemma/bench/internal/rig"
	"github.com/stemma-memory/stemma/bench/internal/timing"
	"github.com/stemma-memory/stemma/client"
	"github.com/stemma-memory/stemma/internal/lists"
)

const (
	samples = 200
	// slowest is the most that an append may take of a plain write's time, and a context of a search's.
	slowest = 1.5
)

// measureSpeed times the set's turns one at a time, as appends to one conversation and as plain writes, in turns.
func measureSpeed(ctx context.Context, r *rig.Rig, set dataset.Set, length int) error {
	fmt.Printf("%s; load %s\n", r.Description, rig.Load())
	stemma := client.Client{URL: r.URL}
	chat, plain := stemma.Namespace("chat"), stemma.Namespace("plain")
	next := 0
	take := func(n int) (turns []dataset.Memory) {
		for range n {
			turn := set.Memories[next%len(set.Memories)]
			turn.ID, turn.SourceID, turn.ObservedAt = fmt.Sprint(next), new("one"), nil
			turns, next = append(turns, turn), next+1
		}
		return turns
	}
	compareWrites := func() (appends, writes timing.Samples, err error) {
		for _, turn := range take(samples) {
			err = cmp.Or(err,
				appends.Time(func() error {
					return failureOf(chat.Append(ctx, "one", api.Transcript{Messages: []api.Message{messageOf(turn)}}))
				}),
				writes.Time(func() error { return failureOf(plain.Remember(ctx, turn.Body())) }))
		}
		return appends, writes, err
	}
	if _, _, err := compareWrites(); err != nil { // It warms the stores up.
		return err
	}
	for _, size := range []int{next, length} {
		for next < size {
			turns := take(min(size-next, 250))
			err := cmp.Or(
				failureOf(chat.Append(ctx, "one", api.Transcript{Messages: lists.Map(turns, messageOf)})),
				failureOf(plain.RememberAll(ctx, lists.Map(turns, dataset.Memory.Body))))
			if err != nil {
				return err
			}
		}
		appends, writes, err := compareWrites()
		if err != nil {
			return err
		}
		report(fmt.Sprintf("An append after %d turns / a plain write", size), appends, writes)
	}

	var contexts, searches timing.Samples
	subject := messageOf(set.Memories[0]).Name
	for _, q := range lists.First(set.Questions, samples) {
		search := api.Search{Query: q.Query}
		err := cmp.Or(
			contexts.Time(func() error { return failureOf(chat.Context(ctx, api.ContextQuery{Query: q.Query, Subject: subject})) }),
			searches.Time(func() error { return failureOf(chat.Search(ctx, search)) }))
		if err != nil {
			return err
		}
	}
	report("A context with a profile / a search", contexts, searches)
	return nil
}

func failureOf[T any](_ T, err error) error { return err }

func report(what string, measured, base timing.Samples) {
	fmt.Printf("%s: medians %.1f and %.1f ms, %s; means %.2fx\n", what, measured.Median(), base.Median(),
		timing.Against(measured.Median()/base.Median(), slowest, "x"), measured.Seconds()/base.Seconds())
}
