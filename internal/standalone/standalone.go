// Package standalone runs a throwaway service inside the process, for the demo and for examples.
package standalone

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/graphrepo/sqlite"
	"github.com/stemma-memory/stemma/httpapi"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service"
	"github.com/stemma-memory/stemma/vectorrepo/embedded"
)

const startPatience = 10 * time.Second

// Start serves a temporary folder on loopback until stop, which removes the folder.
// The model is a local one that is loaded, or nil for keywords alone.
func Start(ctx context.Context, model embedder.Embedder) (url string, stop func() error, err error) {
	var undo []func() error
	unwind := func() (err error) {
		for _, step := range slices.Backward(undo) {
			err = errors.Join(err, step())
		}
		return err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, unwind())
		}
	}()

	log := slog.New(slog.DiscardHandler)
	config := service.Config{Embedder: model, EmbedderKind: "none", Policy: memory.DefaultPolicy, DefaultSourceType: "user_input", Logger: log}
	if model != nil {
		config.EmbedderKind = "local"
	}
	dir, err := os.MkdirTemp("", "stemma-demo-")
	if err != nil {
		return "", nil, err
	}
	undo = append(undo, func() error { return os.RemoveAll(dir) })
	if config.Graph, err = sqlite.Open(dir); err != nil {
		return "", nil, err
	}
	undo = append(undo, config.Graph.Close)
	if config.Index, err = embedded.Open(dir); err != nil {
		return "", nil, err
	}
	undo = append(undo, config.Index.Close)

	svc := service.New(config)
	background, stopBackground := context.WithCancel(context.WithoutCancel(ctx))
	ended := make(chan error, 1)
	go func() { ended <- svc.Run(background) }()
	undo = append(undo, func() error { stopBackground(); return <-ended })

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", nil, err
	}
	server := &http.Server{Handler: httpapi.New(httpapi.Config{Service: svc, Logger: log}), ReadHeaderTimeout: startPatience}
	go server.Serve(listener)
	undo = append(undo, server.Close)
	return "http://" + listener.Addr().String(), unwind, awaitStart(ctx, svc)
}

func awaitStart(ctx context.Context, svc *service.Service) error {
	for deadline := time.Now().Add(startPatience); ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		r := svc.Monitor.Readiness(ctx)
		if r.Status == "ok" {
			return nil
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("the temporary service did not start: %s", strings.Join(r.Problems, "; "))
		}
	}
	return ctx.Err()
}
