// Command transfer moves a namespace from the embedded stores to Neo4j and
// Qdrant, checks that it exports the same from there, and reports the memory
// that this takes at two sizes.
package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/stemma-memory/stemma/bench/internal/rig"
	"github.com/stemma-memory/stemma/client"
)

func main() {
	memories := flag.Int("memories", 100_000, "memories in the large namespace; the small one has a tenth")
	flag.Parse()
	rig.Main(func(ctx context.Context) error {
		return rig.With(ctx, rig.Neo4j, func(to *rig.Rig) error {
			return rig.With(ctx, rig.Embedded, func(from *rig.Rig) error {
				fmt.Printf("from %s\nto %s\n", from.Description, to.Description)
				if err := move(ctx, from, to, *memories/10); err != nil {
					return err
				}
				return move(ctx, from, to, *memories)
			})
		})
	})
}

func move(ctx context.Context, from, to *rig.Rig, n int) error {
	namespace := fmt.Sprint("n", n)
	in := func(r *rig.Rig) *client.Namespace { return (&client.Client{URL: r.URL}).Namespace(namespace) }
	if err := from.Fill(ctx, namespace, n); err != nil {
		return err
	}
	file, err := os.CreateTemp("", "stemma-export-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	defer file.Close()

	fmt.Printf("%d memories\n", n)
	first, second := sha256.New(), sha256.New()
	var size int64
	export := func(r *rig.Rig, w io.Writer) error {
		body, err := in(r).Export(ctx)
		if err == nil {
			defer body.Close()
			size, err = io.Copy(w, body)
		}
		return err
	}
	if err := measure(ctx, from, "export, embedded", func() error { return export(from, io.MultiWriter(file, first)) }); err != nil {
		return err
	}
	err = measure(ctx, to, "import, servers", func() error {
		_, err := in(to).Import(ctx, io.NewSectionReader(file, 0, size))
		return err
	})
	if err != nil {
		return err
	}
	if err := measure(ctx, to, "export, servers", func() error { return export(to, second) }); err != nil {
		return err
	}
	if string(first.Sum(nil)) != string(second.Sum(nil)) {
		return errors.New("the two exports differ")
	}
	fmt.Printf("  both exports are the same %.1f MB\n", float64(size)/1e6)
	return nil
}

// measure restarts the service first, so that its peak memory is that of one step.
func measure(ctx context.Context, r *rig.Rig, step string, do func() error) error {
	if err := r.Restart(ctx); err != nil {
		return err
	}
	before, _, err := r.Resident()
	if err != nil {
		return err
	}
	start := time.Now()
	if err := do(); err != nil {
		return fmt.Errorf("%s: %w", step, err)
	}
	_, peak, err := r.Resident()
	fmt.Printf("  %-17s %5.1f s, the service from %d MB to at most %d MB\n", step, time.Since(start).Seconds(), before/1e6, peak/1e6)
	return err
}
