//go:build unix

package devstack

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"
)

func TestChildrenEndWhenTheRunnerIsKilled(t *testing.T) {
	const asRunner = "DEVSTACK_TEST_RUNNER"
	if os.Getenv(asRunner) != "" {
		child := exec.Command("/bin/sh", "-c", "sleep 60 & wait")
		child.Stdout = os.Stdout
		p, err := startProcess(child)
		check(t, err)
		os.Stdout.WriteString("started\n")
		<-p.done
		return
	}
	// The pipe ends when the runner, its child and its grandchild have all gone.
	reader, writer, err := os.Pipe()
	check(t, err)
	defer reader.Close()
	runner := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	runner.Env, runner.Stdout = append(os.Environ(), asRunner+"=1"), writer
	check(t, runner.Start())
	writer.Close()
	check(t, reader.SetReadDeadline(time.Now().Add(30*time.Second)))
	_, err = bufio.NewReader(reader).ReadString('\n')
	check(t, err)
	check(t, runner.Process.Kill())
	_ = runner.Wait()
	if _, err := io.ReadAll(reader); err != nil {
		t.Errorf("a child outlived the runner: %v", err)
	}
}
