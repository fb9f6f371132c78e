package main

import (
	"context"
	"fmt"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/process"
	"github.com/stemma-memory/stemma/bench/internal/synthetic"
)

const smallNamespace = 10

// crowd searches one small namespace in two services: alone, and among many.
func (b *bench) crowd(ctx context.Context) error {
	fmt.Fprintf(b.out, "\n%d namespaces of %d memories\n", b.namespaces, smallNamespace)
	alone, err := b.start(ctx, "alone")
	if err != nil {
		return err
	}
	defer alone.Stop()
	crowded, err := b.start(ctx, "crowded")
	if err != nil {
		return err
	}
	defer crowded.Stop()

	var measured string
	writer, start := synthetic.NewWriter(3), time.Now()
	for i := range b.namespaces {
		namespace, statements := fmt.Sprint("tenant-", i), writer.Statements(smallNamespace)
		if err := store(ctx, crowded, namespace, statements); err != nil {
			return err
		}
		if i == b.namespaces/2 {
			measured = namespace
			if err := store(ctx, alone, namespace, statements); err != nil {
				return err
			}
		}
	}
	fmt.Fprintf(b.out, "  stored in %.1f s\n", time.Since(start).Seconds())

	compare := func(crowded *process.Service, when string) error {
		t, err := b.alternate(searching(ctx, alone, measured, api.Search{}), searching(ctx, crowded, measured, api.Search{}))
		if err != nil {
			return err
		}
		fmt.Fprintf(b.out, "  %-29s %v: %.2f× alone\n    %-27s %v\n", "search among them", t[1], t[1].median/t[0].median, "alone", t[0])
		b.reportMemory(crowded, when, b.namespaces*smallNamespace)
		return nil
	}
	if err := compare(crowded, "after writes, searches"); err != nil {
		return err
	}
	crowded.Stop()
	if crowded, err = b.start(ctx, "crowded"); err != nil {
		return err
	}
	defer crowded.Stop()
	return compare(crowded, "after restart, searches")
}
