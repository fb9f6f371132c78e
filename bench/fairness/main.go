// Command fairness checks that no request and no tenant can take the service
// from the others. It sends hostile bodies to a service whose memory is capped,
// and times a quiet tenant while another sends the heaviest requests.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"time"

	"github.com/stemma-memory/stemma/bench/internal/rig"
	"github.com/stemma-memory/stemma/internal/admission"
)

const mib = 1 << 20

type bench struct {
	out  io.Writer
	mode rig.Mode
	// bodySize is that of a hostile body, and memories is how many the busy tenant has.
	bodySize, memories, clients int
	duration                    time.Duration
	// only selects kinds of bodies and of load by their names.
	only *regexp.Regexp

	// faults are wrong answers, and misses are figures beyond their limit.
	faults, misses []error
}

func main() {
	b := &bench{out: os.Stdout, bodySize: admission.MaxBody}
	flag.StringVar((*string)(&b.mode), "mode", string(rig.Embedded), "embedded or neo4j")
	flag.IntVar(&b.memories, "n", 20_000, "the busy tenant's memories, which all mention one entity")
	flag.IntVar(&b.clients, "clients", 32, "how many requests are sent at once")
	flag.DurationVar(&b.duration, "for", 5*time.Second, "how long each load lasts")
	part := flag.String("part", "", "bodies or tenants (default both)")
	only := flag.String("only", "", "a regular expression for the kinds of bodies and of load (default all)")
	flag.Parse()
	rig.Main(func(ctx context.Context) (err error) {
		if b.only, err = regexp.Compile(*only); err != nil {
			return fmt.Errorf("-only: %w", err)
		}
		if err := b.run(ctx, *part); err != nil {
			return err
		}
		return errors.Join(append(b.faults, b.misses...)...)
	})
}

func (b *bench) run(ctx context.Context, part string) error {
	if part != "" && part != "bodies" && part != "tenants" {
		return fmt.Errorf("-part is %q; use bodies or tenants", part)
	}
	if b.memories < 1 || b.clients < 1 {
		return errors.New("-n and -clients must be at least 1")
	}
	return rig.With(ctx, b.mode, func(r *rig.Rig) error {
		fmt.Fprintf(b.out, "%s; load %s\n", r.Description, rig.Load())
		if part != "bodies" {
			if err := b.compareTenants(ctx, r); err != nil {
				return err
			}
		}
		if part == "tenants" {
			return nil
		}
		if err := r.Restart(ctx); err != nil { // The peak must be that of the bodies alone.
			return err
		}
		return b.sendBodies(ctx, r)
	})
}
