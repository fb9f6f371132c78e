// Command shapes checks that a request costs what it asks for. It runs every
// route on awkward data of size N and then of size 10 N, and compares the time
// and the memory. It fails if a cost grows too much, or a route is left out.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/bench/internal/openapi"
	"github.com/stemma-memory/stemma/bench/internal/rig"
)

// factor is how much larger the second size is.
const factor = 10

type bench struct {
	out     io.Writer
	mode    rig.Mode
	n, runs int
	// shapes and routes select what is run, and select all if empty.
	shapes, routes string
	verbose        bool
}

func main() {
	b := &bench{out: os.Stdout}
	flag.StringVar((*string)(&b.mode), "mode", string(rig.Embedded), "embedded or neo4j")
	flag.IntVar(&b.n, "n", 1000, "the smaller size; below 1000, a list that a reply caps still grows")
	flag.IntVar(&b.runs, "runs", 20, "the most runs of a request, of which the fastest counts")
	flag.StringVar(&b.shapes, "shapes", "", "some of "+strings.Join(shapeNames(), ",")+" (default all)")
	flag.StringVar(&b.routes, "routes", "", "a regular expression for the ids of the routes to measure (default all)")
	flag.BoolVar(&b.verbose, "v", false, "also print the requests that keep to their limit")
	flag.Parse()
	rig.Main(func(ctx context.Context) error {
		rows, err := b.run(ctx)
		if err != nil {
			return err
		}
		return verdict(b.out, rows)
	})
}

func (b *bench) run(ctx context.Context) (all []row, err error) {
	if b.n < pageSize || b.runs < 1 {
		return nil, fmt.Errorf("-n must be at least %d, to fill a page, and -runs at least 1", pageSize)
	}
	chosen, err := chooseShapes(b.shapes)
	if err != nil {
		return nil, err
	}
	wanted, err := regexp.Compile(b.routes)
	if err != nil {
		return nil, fmt.Errorf("-routes: %w", err)
	}
	err = rig.With(ctx, b.mode, func(r *rig.Rig) error {
		document, err := openapi.Read(ctx, r.URL)
		if err != nil {
			return err
		}
		routes := document.Operations()
		if err := checkCoverage(routes, probes); err != nil {
			return err
		}
		if !slices.ContainsFunc(probes, func(p probe) bool { return wanted.MatchString(p.route) }) {
			return fmt.Errorf("-routes: %q matches the id of no measured route", b.routes)
		}
		fmt.Fprintf(b.out, "%s; load %s\nSizes %d and %d, the fastest of up to %d runs. Processor time and memory are what the service uses and allocates.\n",
			r.Description, rig.Load(), b.n, factor*b.n, b.runs)
		m := newMeter(r.Service, routes, wanted, b.runs)
		// A cold service or store would make the first size look dear, and so the growth look small.
		if _, err := m.measureShape(ctx, chosen[0], pageSize); err != nil {
			return err
		}
		for _, s := range chosen {
			rows, err := m.compare(ctx, s, b.n)
			if err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
			printShape(b.out, s, rows, b.verbose)
			all = append(all, rows...)
		}
		return nil
	}, rig.Journal)
	return all, err
}
