// Command graph measures the entity graph on WordNet's nouns.
//
//	graph [-mode embedded|neo4j] [-walks N] [-hub N] WORDNET-FOLDER
//
// It starts the service and its stores, loads the nouns in batches, checks and
// times paths and traversals, times paths again after merges, and pages through a hub. A wrong answer ends it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/stemma-memory/stemma/bench/internal/rig"
)

const namespace = "wordnet"

type bench struct {
	*rig.Rig
	out        io.Writer
	mode       rig.Mode
	nouns      *nouns
	walks, hub int
}

func main() {
	b := &bench{out: os.Stdout}
	mode := flag.String("mode", "", "embedded or neo4j; both by default")
	flag.IntVar(&b.walks, "walks", 1000, "random paths, and as many traversals")
	flag.IntVar(&b.hub, "hub", walkLimit, "edges of the hub; 0 skips it")
	flag.Parse()
	modes := []rig.Mode{rig.Embedded, rig.Neo4j}
	if *mode != "" {
		modes = []rig.Mode{rig.Mode(*mode)}
	}
	rig.Main(func(ctx context.Context) (err error) {
		if flag.NArg() != 1 || b.walks < 1 || b.hub < 0 {
			return errors.New("name the folder that holds WordNet's data.noun, with -walks at least 1 and -hub at least 0")
		}
		b.nouns, err = readNouns(flag.Arg(0))
		for i := 0; i < len(modes) && err == nil; i++ {
			err = b.run(ctx, modes[i])
		}
		return err
	})
}

func (b *bench) run(ctx context.Context, mode rig.Mode) error {
	return rig.With(ctx, mode, func(r *rig.Rig) error {
		b.Rig, b.mode = r, mode
		fmt.Fprintf(b.out, "\n%s\n", r.Description)
		for _, part := range []func(context.Context) error{b.load, b.paths, b.traversals, b.mergedPaths, b.pageHub} {
			if err := part(ctx); err != nil {
				return err
			}
			fmt.Fprintln(b.out, "  load average", rig.Load())
		}
		return nil
	})
}
