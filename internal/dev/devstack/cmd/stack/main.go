// Command stack runs the service on a real Neo4j, without Docker.
//
//	stack [FLAG...] PROGRAM
//
// starts the servers, runs the service's PROGRAM on them, and stops them all at
// Ctrl-C. The data stays in the folder "stack" of the service's data folder.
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
	"path/filepath"
	"syscall"

	"github.com/stemma-memory/stemma/internal/dev/devstack"
)

func main() {
	var p plan
	flag.IntVar(&p.bolt, "bolt-port", 7687, "Neo4j's Bolt port")
	flag.IntVar(&p.browser, "browser-port", 7474, "Neo4j's HTTP port")
	flag.IntVar(&p.qdrant, "qdrant-port", 6334, "Qdrant's gRPC port")
	flag.IntVar(&p.qdrantHTTP, "qdrant-http-port", 6333, "Qdrant's HTTP port")
	flag.Parse()
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: stack [FLAG...] PROGRAM")
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	if err := run(ctx, p, flag.Arg(0)); errors.Is(err, context.Canceled) {
		say("Interrupted.")
		os.Exit(130)
	} else if err != nil {
		say("stack: %v", err)
		os.Exit(1)
	}
	say("Stopped.")
}

func say(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }

func run(ctx context.Context, p plan, program string) (err error) {
	if err := p.complete(); err != nil {
		return err
	}
	home, err := openHome()
	if err != nil {
		return err
	}
	defer home.close()
	options := func(name string, port, httpPort int) devstack.Options {
		return devstack.Options{Home: filepath.Join(home.dir, name), Port: port, HTTPPort: httpPort, NoDocker: true, Progress: os.Stderr}
	}

	say("Starting Neo4j")
	neo4j, err := devstack.StartNeo4j(ctx, devstack.Neo4jOptions{Options: options("neo4j", p.bolt, p.browser), Password: home.password, Browser: true})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, neo4j.Close()) }()
	env := append(os.Environ(), "STEMMA_DATA_DIR="+home.dir,
		"STEMMA_NEO4J_URI="+neo4j.URI, "STEMMA_NEO4J_USER="+neo4j.User, "STEMMA_NEO4J_PASSWORD="+neo4j.Password)

	index := "embedded, since STEMMA_QDRANT_ADDR is unset and no qdrant is on the PATH"
	if p.namedQdrant != "" {
		index = "the Qdrant named in STEMMA_QDRANT_ADDR, at " + p.namedQdrant
	} else if p.startsQdrant {
		qdrant, startErr := devstack.StartQdrant(ctx, devstack.QdrantOptions{
			Options: options("qdrant", p.qdrant, p.qdrantHTTP), APIKey: os.Getenv("STEMMA_QDRANT_API_KEY"), NoStandIn: true,
		})
		if startErr != nil {
			return startErr
		}
		defer func() { err = errors.Join(err, qdrant.Close()) }()
		env, index = append(env, "STEMMA_QDRANT_ADDR="+qdrant.Addr), qdrant.Description+", at "+qdrant.Addr
	}

	browser := ""
	if neo4j.BrowserErr != nil {
		browser = fmt.Sprintf("not available (%v); any Bolt client can connect", neo4j.BrowserErr)
	}
	say("Service: http://%s", p.addr)
	say("Graph:   %s, at %s", neo4j.Description, neo4j.URI)
	say("Login:   %s, with the password in %s", neo4j.User, home.passwordFile())
	say("Browser: %s", cmp.Or(browser, "http://"+neo4j.HTTPAddr+"/browser/"))
	say("Index:   %s", index)
	say("Data:    %s", home.dir)
	say("Press Ctrl-C to stop.")

	service := exec.Command(program)
	service.Env, service.Stdout, service.Stderr = env, os.Stdout, os.Stderr
	if err := devstack.Serve(ctx, service); err != nil {
		return fmt.Errorf("the service: %w", err)
	}
	return nil
}
