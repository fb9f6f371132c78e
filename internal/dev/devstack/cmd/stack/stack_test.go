package main

import (
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// isolate leaves the test no settings, and returns its empty PATH.
func isolate(t *testing.T) string {
	for _, name := range []string{"STEMMA_NEO4J_URI", "STEMMA_NEO4J_PASSWORD", "STEMMA_NEO4J_DATABASE", "STEMMA_QDRANT_ADDR"} {
		t.Setenv(name, "")
	}
	path := t.TempDir()
	t.Setenv("PATH", path)
	t.Setenv("STEMMA_ADDR", "127.0.0.1:0")
	t.Setenv("STEMMA_DATA_DIR", t.TempDir())
	return path
}

func TestQdrantIsStartedOnlyFromThePath(t *testing.T) {
	program := filepath.Join(isolate(t), "qdrant")
	if runtime.GOOS == "windows" {
		program += ".exe"
	}
	check := func(when string, want bool) {
		t.Helper()
		var p plan
		if err := p.complete(); err != nil || p.startsQdrant != want {
			t.Errorf("%s: got %v and %v, want %v", when, p.startsQdrant, err, want)
		}
	}
	check("without one", false)
	if err := os.WriteFile(program, nil, 0o700); err != nil {
		t.Fatal(err)
	}
	check("with one on the PATH", true)
	t.Setenv("STEMMA_QDRANT_ADDR", "named")
	check("with one named as well", false)
}

func TestRefusalsNameTheRemedy(t *testing.T) {
	isolate(t)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	refused := func(p plan, want string) {
		t.Helper()
		if err := p.complete(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	refused(plan{bolt: listener.Addr().(*net.TCPAddr).Port}, "-bolt-port")
	t.Setenv("STEMMA_ADDR", listener.Addr().String())
	refused(plan{}, "STEMMA_ADDR")
	t.Setenv("STEMMA_NEO4J_URI", "bolt://"+listener.Addr().String())
	refused(plan{}, "STEMMA_NEO4J_URI")
}

func TestAHomeHasOneStackAndKeepsItsPassword(t *testing.T) {
	isolate(t)
	first, err := openHome()
	if err != nil {
		t.Fatal(err)
	}
	if _, err := openHome(); err == nil || !strings.Contains(err.Error(), "in use") {
		t.Errorf("a second stack got %v, want a refusal", err)
	}
	first.close()
	second, err := openHome()
	if err != nil {
		t.Fatal(err)
	}
	defer second.close()
	if len(first.password) < 8 || second.password != first.password {
		t.Errorf("the password was %q and then %q", first.password, second.password)
	}
}
