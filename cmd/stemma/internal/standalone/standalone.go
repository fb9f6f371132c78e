// Package standalone runs a throwaway service inside the command line's process,
// for the demo. It owns a temporary folder and a loopback port, and is the only
// part of the command line that may import the service and its stores.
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
	"github.com/stemma-memory/stemma/reranker"
	"github.com/stemma-memory/stemma/service"
	"github.com/stemma-memory/stemma/vectorrepo/embedded"
)

const startTimeout = 10 * time.Second

// Server is a service on a temporary folder. The caller closes it.
type Server struct {
	URL string
	// closers release what has been opened, in the order of opening.
	closers []func() error
}

// Options are the settings of a Server. Each may be nil.
type Options struct {
	// Embedder is a local one that is loaded.
	Embedder embedder.Embedder
	Reranker reranker.Reranker
	TimeZone *time.Location
}

// Start serves a temporary folder on loopback, and waits until the service is ready.
func Start(ctx context.Context, options Options) (*Server, error) {
	s := &Server{}
	if err := s.start(ctx, options); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Close stops the service and removes its folder.
func (s *Server) Close() error {
	var err error
	for _, closer := range slices.Backward(s.closers) {
		err = errors.Join(err, closer())
	}
	return err
}

func (s *Server) onClose(closer func() error) { s.closers = append(s.closers, closer) }

func (s *Server) start(ctx context.Context, options Options) error {
	dir, err := os.MkdirTemp("", "stemma-demo-")
	if err != nil {
		return err
	}
	s.onClose(func() error { return os.RemoveAll(dir) })
	graph, err := sqlite.Open(dir)
	if err != nil {
		return err
	}
	s.onClose(graph.Close)
	index, err := embedded.Open(dir)
	if err != nil {
		return err
	}
	s.onClose(index.Close)

	log := slog.New(slog.DiscardHandler)
	config := service.Config{
		Graph:             graph,
		Index:             index,
		Embedder:          options.Embedder,
		Reranker:          options.Reranker,
		TimeZone:          options.TimeZone,
		EmbedderKind:      "none",
		Policy:            memory.DefaultPolicy,
		DefaultSourceType: "user_input",
		Logger:            log,
	}
	if options.Embedder != nil {
		config.EmbedderKind = "local"
	}
	svc := service.New(config)
	background, stopBackground := context.WithCancel(context.WithoutCancel(ctx))
	ended := make(chan error, 1)
	go func() { ended <- svc.Run(background) }()
	s.onClose(func() error {
		stopBackground()
		return <-ended
	})

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	server := &http.Server{Handler: httpapi.New(httpapi.Config{Service: svc, Logger: log}), ReadHeaderTimeout: startTimeout}
	go server.Serve(listener)
	s.onClose(server.Close)
	s.URL = "http://" + listener.Addr().String()
	return awaitReady(ctx, svc)
}

func awaitReady(ctx context.Context, svc *service.Service) error {
	deadline := time.Now().Add(startTimeout)
	for ctx.Err() == nil {
		readiness := svc.Monitor.Readiness(ctx)
		if readiness.Status == "ok" {
			return nil
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("the temporary service did not start: %s", strings.Join(readiness.Problems, "; "))
		}
		time.Sleep(10 * time.Millisecond)
	}
	return ctx.Err()
}
