package apitest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
)

// programs is where Build puts what it builds. Main removes it.
var programs = filepath.Join(os.TempDir(), fmt.Sprintf("stemma-test-programs-%d", os.Getpid()))

var build = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", "build", "-o", programs+string(filepath.Separator), "github.com/stemma-memory/stemma/cmd/...").CombinedOutput()
})

// Main is the TestMain of a package that starts programs.
func Main(m *testing.M) {
	m.Run()
	os.RemoveAll(programs)
}

// Command returns one of the project's programs, with no STEMMA_ variable but those in env.
func Command(t testing.TB, name string, env []string, args ...string) *exec.Cmd {
	t.Helper()
	if output, err := build(); err != nil {
		t.Fatalf("go build: %v\n%s", err, output)
	}
	cmd := exec.Command(filepath.Join(programs, name), args...)
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "STEMMA_") }), env...)
	return cmd
}

// Process is the service as a program of its own.
type Process struct {
	Client
	Log  Log
	cmd  *exec.Cmd
	done chan struct{}
}

var listening = regexp.MustCompile(`addr=(\S+)`)

// Spawn starts the service on a free port and without an embedder, unless env
// says otherwise. It returns once the service listens or has exited.
func Spawn(t testing.TB, env ...string) *Process {
	t.Helper()
	return SpawnCommand(t, Command(t, "api", append([]string{"STEMMA_ADDR=127.0.0.1:0", "STEMMA_EMBEDDER=none"}, env...)))
}

// SpawnCommand is Spawn for any build of the service.
func SpawnCommand(t testing.TB, cmd *exec.Cmd) *Process {
	t.Helper()
	p := &Process{Client: Client{T: t, Namespace: "test"}, cmd: cmd, done: make(chan struct{})}
	p.cmd.Stdout, p.cmd.Stderr = &p.Log, &p.Log
	if err := p.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() { _ = p.cmd.Wait(); close(p.done) }() // ExitCode reports how it ended.
	t.Cleanup(p.Kill)
	Await(t, "the service listens", func() bool {
		if match := listening.FindStringSubmatch(p.Log.String()); match != nil {
			p.URL = "http://" + match[1]
		}
		return p.URL != "" || p.Exited()
	})
	return p
}

// PID returns the process's id.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Exited reports whether the process has ended.
func (p *Process) Exited() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// ExitCode waits for the process to end.
func (p *Process) ExitCode() int {
	p.T.Helper()
	Await(p.T, "the service exits", p.Exited)
	return p.cmd.ProcessState.ExitCode()
}

// Signal sends the process a signal.
func (p *Process) Signal(s os.Signal) { _ = p.cmd.Process.Signal(s) } // It may have ended already.

// Kill is kill -9.
func (p *Process) Kill() {
	p.Signal(os.Kill)
	<-p.done
}
