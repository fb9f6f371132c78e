//go:build unix

// Command model measures the local embedder.
//
//	model [-model NAME] recall FOLDER...   recall@10 by vectors alone, with speed and memory
//	model [-model NAME] buried FOLDER...   how well one sentence is found inside 64 KiB of text
//	model [-model NAME] serve              answer compare.py on one core
//
// A folder holds memories.jsonl and questions.jsonl.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"syscall"
	"time"

	"github.com/stemma-memory/stemma/bench/internal/dataset"
	"github.com/stemma-memory/stemma/embedder/local"
)

func main() {
	model := flag.String("model", local.DefaultModel, "a Hugging Face name or a folder")
	flag.Parse()
	if err := run(context.Background(), *model, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, model string, args []string) error {
	serving := len(args) == 1 && args[0] == "serve"
	measures := map[string]func(context.Context, *local.Embedder, dataset.Set) error{"recall": recall, "buried": buried}
	if serving {
		runtime.GOMAXPROCS(1)
	} else if len(args) < 2 || measures[args[0]] == nil {
		return errors.New("usage: model [-model NAME] recall FOLDER... | buried FOLDER... | serve")
	}
	engine := local.New(local.Options{Model: model})
	if err := engine.Load(ctx); err != nil {
		return err
	}
	if serving {
		return serve(ctx, engine)
	}
	for _, folder := range args[1:] {
		data, err := dataset.Read(folder)
		if err != nil {
			return err
		}
		if err := measures[args[0]](ctx, engine, data); err != nil {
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
