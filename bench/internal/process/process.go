// Package process runs the service as a program of its own, for a benchmark to measure.
package process

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Build compiles the service into a folder, and returns the program.
func Build(ctx context.Context, dir string) (string, error) {
	program := filepath.Join(dir, "stemma-api.exe") // Windows needs the suffix, and the others don't mind it.
	if output, err := exec.CommandContext(ctx, "go", "build", "-o", program, "github.com/stemma-memory/stemma/cmd/api").CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, output)
	}
	return program, nil
}

// Service is a running service.
type Service struct {
	URL  string
	cmd  *exec.Cmd
	log  string
	done chan struct{}
}

var listening = regexp.MustCompile(`addr=(\S+)\s`)

// Launch runs the program on a free port, with no STEMMA_ variable but those in env and its log beside it.
func Launch(ctx context.Context, program string, env ...string) (*Service, error) {
	log, err := os.CreateTemp(filepath.Dir(program), "*.log")
	if err != nil {
		return nil, err
	}
	defer log.Close()
	s := &Service{cmd: exec.CommandContext(ctx, program), log: log.Name(), done: make(chan struct{})}
	inherited := slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "STEMMA_") })
	s.cmd.Env, s.cmd.Stdout, s.cmd.Stderr = slices.Concat(inherited, env, []string{"STEMMA_ADDR=127.0.0.1:0"}), log, log
	if err := s.cmd.Start(); err != nil {
		return nil, err
	}
	go func() { _ = s.cmd.Wait(); close(s.done) }() // The log says why it ended.
	return s, nil
}

// Start is Launch that returns when the service is ready.
func Start(ctx context.Context, program string, env ...string) (*Service, error) {
	s, err := Launch(ctx, program, env...)
	if err != nil {
		return nil, err
	}
	if err := s.AwaitReady(ctx); err != nil {
		return nil, err
	}
	return s, nil
}

// AwaitReady sets URL. It stops a service that does not become ready.
func (s *Service) AwaitReady(ctx context.Context) error {
	for deadline := time.After(15 * time.Minute); ; {
		if match := listening.FindStringSubmatch(s.Log()); match != nil {
			s.URL = "http://" + match[1]
			if _, err := call(ctx, http.MethodGet, s.URL+"/readyz", nil); err == nil {
				return nil
			}
		}
		select {
		case <-time.After(20 * time.Millisecond):
			continue
		case <-s.done:
		case <-deadline:
		}
		s.Stop()
		return fmt.Errorf("the service did not become ready:\n%s", s.Log())
	}
}

// Log returns what the service has logged so far.
func (s *Service) Log() string {
	logged, _ := os.ReadFile(s.log) // Launch has created it.
	return string(logged)
}

// Kill is kill -9.
func (s *Service) Kill() {
	_ = s.cmd.Process.Kill() // It may have ended already.
	<-s.done
}

// Stop ends the service, gracefully where the system allows it, and waits for it.
func (s *Service) Stop() {
	if s.cmd.Process.Signal(os.Interrupt) != nil {
		s.Kill()
	}
	<-s.done
}

var memoryLines = regexp.MustCompile(`VmHWM:\s*(\d+) kB\s+VmRSS:\s*(\d+) kB`)

// Resident returns the bytes that the service holds in memory now, and the most that it has held. It needs Linux.
func (s *Service) Resident() (now, peak int, err error) { return Resident(s.cmd.Process.Pid) }

// Pid returns the id of the service's process.
func (s *Service) Pid() int { return s.cmd.Process.Pid }

// Resident is Service.Resident for any process.
func Resident(pid int) (now, peak int, err error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	match := memoryLines.FindStringSubmatch(string(status))
	if match == nil {
		return 0, 0, errors.Join(errors.New("resident memory is measured on Linux only"), err)
	}
	peak, peakErr := strconv.Atoi(match[1])
	now, err = strconv.Atoi(match[2])
	return now << 10, peak << 10, errors.Join(err, peakErr)
}

// Post sends JSON, and fails unless the answer is a success.
func Post[Reply, Body any](ctx context.Context, url string, body Body) (reply Reply, err error) {
	encoded, err := json.Marshal(body)
	if err != nil {
		return reply, err
	}
	answer, err := call(ctx, http.MethodPost, url, encoded)
	if err != nil {
		return reply, err
	}
	err = json.Unmarshal(answer, &reply)
	return reply, err
}

func call(ctx context.Context, method, url string, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode >= 300 {
		err = fmt.Errorf("%s %s: %s: %s", method, url, response.Status, bytes.TrimSpace(answer))
	}
	return answer, err
}
