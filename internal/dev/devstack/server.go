package devstack

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"
)

const (
	startTimeout = 5 * time.Minute
	stopTimeout  = time.Minute
	probeTimeout = 5 * time.Second
)

// A Server is one database server. Its methods are safe for concurrent use.
type Server struct {
	// Description says what runs, and where it came from.
	Description string
	// Home is the folder with the server's data and its log, server.log.
	Home string

	name      string
	command   func() *exec.Cmd
	probe     func(context.Context) error
	container *container // nil for a plain process
	temporary bool

	mu      sync.Mutex
	process *process
	closed  bool
}

// newServer makes the server's home folder.
func newServer(name string, options Options) (*Server, error) {
	s := &Server{name: name, temporary: options.Home == ""}
	home, err := options.Home, error(nil)
	if s.temporary {
		home, err = os.MkdirTemp("", "stemma-"+name+"-")
	} else {
		err = os.MkdirAll(home, 0o700)
	}
	if err != nil {
		return nil, err
	}
	s.Home, err = filepath.Abs(home)
	return s, err
}

// launch prepares a new server and starts it, and leaves nothing behind if
// either step fails.
func (s *Server) launch(ctx context.Context, prepare func() error) error {
	err := prepare()
	if err == nil {
		err = s.Start(ctx)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("start %s: %w", s.name, err), s.Close())
	}
	return nil
}

// Start starts the server if it is not running, and waits until it answers
// queries. ctx bounds the wait, not the server's life.
func (s *Server) Start(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return fmt.Errorf("%s is closed", s.name)
	}
	if !s.process.running() {
		log, err := os.OpenFile(s.logPath(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
		if err != nil {
			return err
		}
		defer log.Close()
		cmd := s.command()
		cmd.Dir, cmd.Stdout, cmd.Stderr = s.Home, log, log
		if s.process, err = startProcess(cmd); err != nil {
			return err
		}
	}
	if err := s.waitUntilReady(ctx); err != nil {
		log, _ := os.ReadFile(s.logPath())
		return fmt.Errorf("%w; its log ends:\n%s", err, lastLines(log))
	}
	return nil
}

// Stop shuts the server down cleanly, and keeps its data and ports for Start.
func (s *Server) Stop() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.end(false); err != nil {
		return errors.Join(err, s.end(true))
	}
	return nil
}

// Kill ends the server with SIGKILL, and keeps its data and ports for Start.
func (s *Server) Kill() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.end(true)
}

// Restart stops the server if it is running, and starts it again.
func (s *Server) Restart(ctx context.Context) error {
	if err := s.Stop(); err != nil {
		return err
	}
	return s.Start(ctx)
}

// Close ends the server for good, and removes its home if that is temporary.
func (s *Server) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil
	}
	s.closed = true
	// Data that is about to be removed needs no clean shutdown.
	err := s.end(s.temporary)
	if err != nil {
		err = errors.Join(err, s.end(true))
	}
	if s.container != nil {
		err = errors.Join(err, s.container.remove())
	}
	if s.temporary {
		err = errors.Join(err, os.RemoveAll(s.Home))
	}
	return err
}

func (s *Server) logPath() string { return filepath.Join(s.Home, "server.log") }

func (s *Server) end(kill bool) error {
	if !s.process.running() {
		return nil
	}
	var err error
	switch {
	case s.container != nil:
		err = s.container.signal(kill)
	case kill:
		err = killTree(s.process.pid)
	default:
		err = terminateTree(s.process.pid)
	}
	select {
	case <-s.process.done:
		return nil
	case <-time.After(stopTimeout):
		return errors.Join(fmt.Errorf("%s did not end within %s", s.name, stopTimeout), err)
	}
}

func (s *Server) waitUntilReady(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for {
		probeCtx, cancelProbe := context.WithTimeout(ctx, probeTimeout)
		err := s.probe(probeCtx)
		cancelProbe()
		if err == nil || errors.Is(err, errWrongPassword) {
			return err
		}
		select {
		case <-s.process.done:
			return fmt.Errorf("%s ended while starting (%v)", s.name, s.process.err)
		case <-ctx.Done():
			return fmt.Errorf("%s did not answer (%v): %w", s.name, err, ctx.Err())
		case <-time.After(200 * time.Millisecond):
		}
	}
}
