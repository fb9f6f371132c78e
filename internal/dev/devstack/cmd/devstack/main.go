// Command devstack provides the servers that the tests need.
//
//	devstack [-no-docker] COMMAND [ARG...]
//
// runs a command with the servers named in its environment, and exits with
// that command's status. Without a command, it prints the variables as shell
// exports and keeps the servers up until it is interrupted.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"sync"
	"syscall"

	"github.com/stemma-memory/stemma/internal/dev/devstack"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
)

const defaultModel = "ibm-granite/granite-embedding-107m-multilingual"

func main() {
	options := devstack.Options{Progress: os.Stderr}
	flag.BoolVar(&options.NoDocker, "no-docker", false, "run plain processes even if Docker answers")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	err := run(ctx, options, flag.Args())
	if err == nil {
		return
	}
	if ctx.Err() != nil {
		fmt.Fprintln(os.Stderr, "devstack: interrupted")
		os.Exit(130)
	}
	fmt.Fprintln(os.Stderr, "devstack:", err)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		os.Exit(max(exit.ExitCode(), 1))
	}
	os.Exit(1)
}

func run(ctx context.Context, options devstack.Options, command []string) (err error) {
	var neo4j, qdrant provided
	defer func() { err = errors.Join(err, neo4j.close(), qdrant.close()) }()
	// Neither failure cancels the other start, so every missing tool is named.
	var group sync.WaitGroup
	var neo4jErr, qdrantErr error
	group.Go(func() { neo4j, neo4jErr = provideNeo4j(ctx, options) })
	group.Go(func() { qdrant, qdrantErr = provideQdrant(ctx, options) })
	group.Wait()
	if err := errors.Join(neo4jErr, qdrantErr); err != nil {
		return err
	}
	summary := fmt.Sprintf("Neo4j:  %s\nQdrant: %s\n", neo4j.description, qdrant.description)
	fmt.Fprint(os.Stderr, summary)
	env := append(append(neo4j.env, qdrant.env...),
		testenv.EnvRequire+"=1",
		testenv.EnvModel+"="+cmp.Or(os.Getenv(testenv.EnvModel), defaultModel),
	)

	if len(command) == 0 {
		for _, variable := range env {
			name, value, _ := strings.Cut(variable, "=")
			fmt.Printf("export %s='%s'\n", name, strings.ReplaceAll(value, "'", `'\''`))
		}
		fmt.Fprintln(os.Stderr, "Press Ctrl-C to stop the servers.")
		<-ctx.Done()
		return nil
	}
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Env = append(os.Environ(), env...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	defer fmt.Fprint(os.Stderr, summary)
	return devstack.Run(ctx, cmd)
}
