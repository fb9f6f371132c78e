// Package rig runs the service without an embedder, on stores that it starts for one benchmark.
package rig

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/stemma-memory/stemma/bench/internal/process"
	"github.com/stemma-memory/stemma/internal/dev/devstack"
)

// BatchSize is the most items that one request may hold.
const BatchSize = 1000

// Journal is a setting that gives a rig a journal in its own folder.
const Journal = "STEMMA_JOURNAL_FILE="

const heapMiB = 1024

// Mode says which stores the service runs on.
type Mode string

// The modes.
const (
	Embedded Mode = "embedded"
	Neo4j    Mode = "neo4j"
)

// Rig is a running service with its stores.
type Rig struct {
	*process.Service
	// Description names the machine and the stores.
	Description string
	// DataDir is that of the embedded stores.
	DataDir string

	// Program is the service of this tree, unless it is replaced.
	Program string

	env     []string
	servers []*devstack.Server
	driver  neo4j.DriverWithContext
	undo    []func()
}

// Main runs a benchmark until it ends or is interrupted, and exits with 1 if it fails.
func Main(run func(context.Context) error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// With starts a rig on the loopback address, calls use, and leaves nothing behind.
func With(ctx context.Context, mode Mode, use func(*Rig) error, settings ...string) error {
	return WithStores(ctx, mode, func(r *Rig) error {
		if err := r.Restart(ctx); err != nil {
			return err
		}
		return use(r)
	}, settings...)
}

// WithStores is With that has yet to start a service.
func WithStores(ctx context.Context, mode Mode, use func(*Rig) error, settings ...string) error {
	if mode != Embedded && mode != Neo4j {
		return fmt.Errorf("the mode is %q; use %s or %s", mode, Embedded, Neo4j)
	}
	dir, err := os.MkdirTemp("", "stemma-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	r := &Rig{
		Description: fmt.Sprintf("%s/%s, %d cores; ", runtime.GOOS, runtime.GOARCH, runtime.NumCPU()),
		DataDir:     filepath.Join(dir, "data"),
	}
	r.env = append([]string{"STEMMA_EMBEDDER=none", "STEMMA_DATA_DIR=" + r.DataDir}, settings...) // The last value of a variable counts.
	if i := slices.Index(r.env, Journal); i >= 0 {
		r.env[i] += filepath.Join(dir, "journal.jsonl")
	}
	defer r.close()
	if r.Program, err = process.Build(ctx, dir); err != nil {
		return err
	}
	if mode == Embedded {
		r.Description += "embedded stores"
	} else if err := r.startStores(ctx); err != nil {
		return err
	}
	return use(r)
}

func (r *Rig) startStores(ctx context.Context) error {
	options := devstack.Options{Progress: os.Stderr}
	graph, err := devstack.StartNeo4j(ctx, devstack.Neo4jOptions{Options: options, HeapMiB: heapMiB})
	if err != nil {
		return err
	}
	r.undo = append(r.undo, func() { graph.Close() })
	vectors, err := devstack.StartQdrant(ctx, devstack.QdrantOptions{Options: options})
	if err != nil {
		return err
	}
	r.undo = append(r.undo, func() { vectors.Close() })
	r.servers = []*devstack.Server{graph.Server, vectors.Server}
	r.Description += fmt.Sprintf("%s, %d MiB heap; %s", graph.Description, heapMiB, vectors.Description)
	r.env = append(r.env, "STEMMA_NEO4J_URI="+graph.URI, "STEMMA_NEO4J_USER="+graph.User,
		"STEMMA_NEO4J_PASSWORD="+graph.Password, "STEMMA_QDRANT_ADDR="+vectors.Addr)

	// These are the service's settings, so that a bare statement has no handicap.
	r.driver, err = Dial(graph)
	if err == nil {
		r.undo = append(r.undo, func() { r.driver.Close(context.WithoutCancel(ctx)) })
	}
	return err
}

func (r *Rig) close() {
	if r.Service != nil {
		r.Stop()
	}
	for _, undo := range slices.Backward(r.undo) {
		undo()
	}
}

// Restart runs a new service process on the same data.
func (r *Rig) Restart(ctx context.Context) error {
	if err := r.Relaunch(ctx); err != nil {
		return err
	}
	return r.AwaitReady(ctx)
}

// Relaunch is Restart that does not wait until the service is ready.
func (r *Rig) Relaunch(ctx context.Context) (err error) {
	if r.Service != nil {
		r.Stop()
	}
	r.Service, err = process.Launch(ctx, r.Program, r.env...)
	return err
}

// Offline stops the service and the servers, calls do with the folder of each store, and starts the servers again.
func (r *Rig) Offline(ctx context.Context, do func(folder string) error) error {
	r.Stop()
	if len(r.servers) == 0 {
		return do(r.DataDir)
	}
	for _, server := range r.servers {
		if err := errors.Join(server.Stop(), do(server.Home), server.Start(ctx)); err != nil {
			return err
		}
	}
	return nil
}

// Route returns the URL of a path within a namespace.
func (r *Rig) Route(namespace, path string) string {
	return r.URL + "/v1/namespaces/" + namespace + "/" + path
}

// Params are the parameters of a statement.
type Params = map[string]any

// Cypher sends a statement straight over Bolt, in one round trip. It needs the Neo4j mode.
func (r *Rig) Cypher(ctx context.Context, statement string, params Params) ([]*neo4j.Record, error) {
	return Cypher(ctx, r.driver, statement, params)
}

// Load returns the machine's load average over the last minute.
func Load() string {
	averages, err := os.ReadFile("/proc/loadavg")
	if err != nil {
		return "unknown"
	}
	minute, _, _ := strings.Cut(string(averages), " ")
	return minute
}
