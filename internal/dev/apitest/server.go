package apitest

import (
	"bytes"
	"context"
	"log/slog"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/httpapi"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service"
)

// Epoch is where a test's clock starts.
var Epoch = time.Date(2026, 8, 1, 0, 0, 0, 0, time.UTC)

// Clock stands still until it is moved.
type Clock struct{ elapsed atomic.Int64 }

// Now returns the time.
func (c *Clock) Now() time.Time { return Epoch.Add(time.Duration(c.elapsed.Load())) }

// Advance moves the clock on.
func (c *Clock) Advance(d time.Duration) { c.elapsed.Add(int64(d)) }

// Log collects a service's log.
type Log struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.buffer.Write(p)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.buffer.String()
}

// Tail returns the end of the log, for a test that failed.
func (l *Log) Tail() string {
	all := l.String()
	return all[max(0, len(all)-3000):]
}

// Option changes a service's configuration before it starts, and may wrap its stores.
type Option func(*service.Config)

// Server is the service in the test's own process, with a clock that the test moves.
type Server struct {
	Client
	Stores Stores
	Clock  Clock
	Log    Log
	// Config is what the running service was made from.
	Config service.Config
	// HTTP is completed and used at each start.
	HTTP httpapi.Config

	tb   testing.TB
	stop func()
}

// Start runs a service with the Words embedder until the test ends, and waits until it is ready.
func Start(t testing.TB, stores Stores, options ...Option) *Server {
	t.Helper()
	s := NewServer(t, stores)
	s.Restart(options...)
	return s
}

// NewServer returns a server that Restart starts.
func NewServer(t testing.TB, stores Stores) *Server {
	s := &Server{Client: Client{T: t, Namespace: "test"}, Stores: stores, tb: t, stop: func() {}}
	t.Cleanup(func() {
		if s.Stop(); t.Failed() {
			t.Logf("the end of the service's log:\n%s", s.Log.Tail())
		}
	})
	return s
}

// Stop shuts the service down.
func (s *Server) Stop() { s.stop() }

// Restart starts the service anew, with these options only.
func (s *Server) Restart(options ...Option) {
	s.T.Helper()
	s.RestartWatched(func() {}, options...)
}

// RestartWatched is Restart that calls listening once URL is set, before the service has begun to start.
func (s *Server) RestartWatched(listening func(), options ...Option) {
	s.T.Helper()
	s.Stop()
	log := slog.New(slog.NewTextHandler(&s.Log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	graph, index := s.Stores.Open(s.tb)
	s.Config = service.Config{
		Graph: graph, Index: index, Embedder: &Words{}, EmbedderKind: "local",
		Policy: memory.DefaultPolicy, Logger: log, Now: s.Clock.Now,
	}
	for _, option := range options {
		option(&s.Config)
	}
	s.HTTP.Service, s.HTTP.Logger = service.New(s.Config), log

	listener := httptest.NewServer(httpapi.New(s.HTTP))
	s.URL = listener.URL
	listening()
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func(svc *service.Service) { ended <- svc.Run(ctx) }(s.HTTP.Service)
	s.stop = sync.OnceFunc(func() {
		listener.Close()
		cancel()
		if err := <-ended; err != nil {
			s.tb.Errorf("the service stopped: %v", err)
		}
		index.Close()
		graph.Close()
	})
	s.AwaitReady()
}
