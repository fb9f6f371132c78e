package main

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
)

// plan says what is started, and where it listens.
type plan struct {
	bolt, browser, qdrant, qdrantHTTP int

	addr         string
	namedQdrant  string
	startsQdrant bool
}

// complete reads the environment, and refuses what would fail only after a slow start.
func (p *plan) complete() error {
	for _, name := range []string{"STEMMA_NEO4J_URI", "STEMMA_NEO4J_PASSWORD", "STEMMA_NEO4J_DATABASE"} {
		if os.Getenv(name) != "" {
			return fmt.Errorf("%s is set, but the stack runs a Neo4j of its own; unset it, or use your server with `go run ./cmd/api`", name)
		}
	}
	p.addr, p.namedQdrant = cmp.Or(os.Getenv("STEMMA_ADDR"), "127.0.0.1:8080"), os.Getenv("STEMMA_QDRANT_ADDR")
	_, err := exec.LookPath("qdrant")
	p.startsQdrant = p.namedQdrant == "" && err == nil

	type need struct{ who, addr, setting string }
	port := func(who, flag string, port int) need {
		return need{who, fmt.Sprint("127.0.0.1:", port), "STACKFLAGS='-" + flag + " PORT'"}
	}
	needs := []need{{"the service", p.addr, "STEMMA_ADDR"}, port("Neo4j", "bolt-port", p.bolt), port("Neo4j", "browser-port", p.browser)}
	if p.startsQdrant {
		needs = append(needs, port("Qdrant", "qdrant-port", p.qdrant), port("Qdrant", "qdrant-http-port", p.qdrantHTTP))
	}
	var taken []error
	for _, n := range needs {
		listener, err := net.Listen("tcp", n.addr)
		if err != nil {
			taken = append(taken, fmt.Errorf("%s can't have %s (%w); stop what uses it, or choose another with %s", n.who, n.addr, cmp.Or(errors.Unwrap(err), err), n.setting))
			continue
		}
		defer listener.Close()
	}
	return errors.Join(taken...)
}
