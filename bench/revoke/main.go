// Command revoke times the revocation of a source with many dependent memories.
//
//	revoke [-memories N]
//
// It starts Neo4j, Qdrant and the service, and compares the revocation with a
// bare batched DETACH DELETE and with a revocation a hundredth of its size, while
// it searches another namespace.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/stemma-memory/stemma/bench/internal/rig"
	"github.com/stemma-memory/stemma/bench/internal/timing"
)

type bench struct {
	*rig.Rig
	out io.Writer
}

func main() {
	memories := flag.Int("memories", 100_000, "memories that depend on the source")
	flag.Parse()
	rig.Main(func(ctx context.Context) error {
		if *memories < 100*generations {
			return fmt.Errorf("-memories must be at least %d", 100*generations)
		}
		return rig.With(ctx, rig.Neo4j, func(r *rig.Rig) error { return bench{r, os.Stdout}.run(ctx, *memories) })
	})
}

func (b bench) run(ctx context.Context, memories int) error {
	fmt.Fprintln(b.out, b.Description)
	if err := b.store(ctx, lineage(rig.BatchSize), neighbour); err != nil {
		return err
	}
	var rounds []round
	for _, r := range []round{{name: "warm-up", size: memories / 10}, {name: "small", size: memories / 100}, {name: "large", size: memories}} {
		if err := b.measure(ctx, &r); err != nil {
			return fmt.Errorf("%s round: %w", r.name, err)
		}
		r.print(b.out)
		rounds = append(rounds, r)
	}
	small, large := rounds[1], rounds[2]
	fmt.Fprintln(b.out, "\nrevocation / bare delete  ", timing.Against(large.answered.Seconds()/large.bare.Seconds(), 1.65, "×"))
	fmt.Fprintln(b.out, "large / small revocation  ", timing.Against(large.answered.Seconds()/small.answered.Seconds(), 3, "×"))
	fmt.Fprintf(b.out, "large dry run / small revocation %.1f×\n", large.planned.Seconds()/small.answered.Seconds())
	worst := max(large.duringRevocation.Percentile(99), large.duringPurge.Percentile(99))
	fmt.Fprintln(b.out, "neighbour's p99 / idle p99", timing.Against(worst/large.idle.Percentile(99), 4, "×"))
	return nil
}
