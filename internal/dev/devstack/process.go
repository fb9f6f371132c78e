package devstack

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// A guard runs a command if this program ends without releasing it, even by
// SIGKILL. It is a shell that waits for the end of a pipe which only this
// program holds open.
type guard struct {
	shell *exec.Cmd
	pipe  io.Closer
}

func newGuard(command ...string) (*guard, error) {
	shell := afterInput(command)
	detach(shell)
	pipe, err := shell.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := shell.Start(); err != nil {
		return nil, err
	}
	return &guard{shell, pipe}, nil
}

// release ends the guard without running its command.
func (g *guard) release() {
	_ = g.shell.Process.Kill()
	_ = g.shell.Wait()
}

// trigger runs the guard's command now.
func (g *guard) trigger() error {
	_ = g.pipe.Close()
	if err := g.shell.Wait(); err != nil {
		return fmt.Errorf("%s: %w", g.shell, err)
	}
	return nil
}

// A process is a guarded child, together with the children it starts.
type process struct {
	pid  int
	done chan struct{}
	err  error // set before done is closed
}

func startProcess(cmd *exec.Cmd) (*process, error) {
	detach(cmd)
	cmd.WaitDelay = time.Second
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	p := &process{pid: cmd.Process.Pid, done: make(chan struct{})}
	guard, err := newGuard(killCommand(p.pid)...)
	if err != nil {
		_ = killTree(p.pid)
		_ = cmd.Wait()
		return nil, err
	}
	go func() {
		p.err = cmd.Wait()
		guard.release()
		close(p.done)
	}()
	return p, nil
}

func (p *process) running() bool {
	if p == nil {
		return false
	}
	select {
	case <-p.done:
		return false
	default:
		return true
	}
}

// Run runs a command to its end. Cancelling ctx, or the end of this program,
// kills the command and everything that it started.
func Run(ctx context.Context, cmd *exec.Cmd) error { return run(ctx, cmd, false) }

// Serve is Run for a service, which gets SIGTERM and some time to shut down
// when ctx is cancelled. It returns nil if the service then ends well.
func Serve(ctx context.Context, cmd *exec.Cmd) error { return run(ctx, cmd, true) }

func run(ctx context.Context, cmd *exec.Cmd, gently bool) error {
	p, err := startProcess(cmd)
	if err != nil {
		return err
	}
	select {
	case <-p.done:
		return p.err
	case <-ctx.Done():
	}
	if gently {
		_ = terminateTree(p.pid)
		select {
		case <-p.done:
			return p.err
		case <-time.After(stopTimeout):
		}
	}
	_ = killTree(p.pid)
	<-p.done
	return ctx.Err()
}

// runQuietly is Run for a command whose output matters only if it fails.
func runQuietly(ctx context.Context, cmd *exec.Cmd) error {
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &output
	if err := Run(ctx, cmd); err != nil {
		return fmt.Errorf("%s: %w\n%s", filepath.Base(cmd.Path), err, lastLines(output.Bytes()))
	}
	return nil
}

func lastLines(output []byte) string {
	lines := strings.Split(strings.TrimSpace(string(output)), "\n")
	return strings.Join(lines[max(0, len(lines)-40):], "\n")
}
