//go:build unix

// Command model measures the local embedder and the local reranker.
//
//	model recall FOLDER...      recall@10 by vectors alone, with speed and memory
//	model buried FOLDER...      how well one sentence is found inside 64 KiB of text
//	model precision FOLDER...   recall, speed and vectors in int8 against float32
//	model serve                 answer compare.py on one core
//	model rerank                answer rerank.py on one core
//
// The flags -model NAME and -float32 go first.
// A folder holds memories.jsonl and questions.jsonl.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/stemma-memory/stemma/bench/internal/dataset"
	"github.com/stemma-memory/stemma/embedder/local"
	"github.com/stemma-memory/stemma/internal/simd"
	localreranker "github.com/stemma-memory/stemma/reranker/local"
)

var errUsage = errors.New("usage: model [-model NAME] [-float32] recall|buried|precision FOLDER... | serve | rerank")

func main() {
	var options local.Options
	flag.StringVar(&options.Model, "model", "", "a Hugging Face name or a folder, in place of the default model")
	flag.BoolVar(&options.Float32, "float32", false, "compute without int8")
	flag.Parse()
	if err := run(context.Background(), options, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, options local.Options, args []string) error {
	if len(args) > 1 {
		return measure(ctx, options, args[0], args[1:])
	}
	runtime.GOMAXPROCS(1)
	switch {
	case slices.Contains(args, "serve"):
		return serveEmbedder(ctx, local.New(options))
	case slices.Contains(args, "rerank"):
		return serveReranker(ctx, localreranker.New(localreranker.Options{Model: options.Model, Float32: options.Float32}))
	}
	return errUsage
}

func measure(ctx context.Context, options local.Options, name string, folders []string) error {
	measures := map[string]func(context.Context, *local.Embedder, dataset.Set) error{"recall": recall, "buried": buried}
	if name == "precision" {
		if options.Float32 || !simd.FastInt8() {
			return errors.New("precision needs a processor with int8 instructions, and no -float32")
		}
		exact := local.New(local.Options{Model: options.Model, Float32: true})
		if err := exact.Load(ctx); err != nil {
			return err
		}
		measures[name] = func(ctx context.Context, fast *local.Embedder, data dataset.Set) error {
			return precision(ctx, fast, exact, data)
		}
	}
	if measures[name] == nil {
		return errUsage
	}
	engine := local.New(options)
	if err := engine.Load(ctx); err != nil {
		return err
	}
	for _, folder := range folders {
		data, err := dataset.Read(folder)
		if err != nil {
			return err
		}
		if err := measures[name](ctx, engine, data); err != nil {
			return err
		}
	}
	peak := usage().Maxrss >> 10
	if runtime.GOOS == "darwin" {
		peak >>= 10 // macOS counts bytes, and others KiB
	}
	fmt.Printf("peak memory %d MiB\n", peak)
	return nil
}

func usage() (u syscall.Rusage) {
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &u) // fails only on a bad argument
	return u
}

// cpuTime is the processor time used so far. Other load disturbs it less than it does the clock.
func cpuTime() time.Duration {
	u := usage()
	return time.Duration(u.Utime.Nano() + u.Stime.Nano())
}
