package testenv

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

var suites = map[string]string{EnvNeo4jURI: "Neo4j", EnvQdrantAddr: "Qdrant", EnvModel: "the real model", EnvChromium: "Chromium", EnvRequire: "servers of their own"}

var announced sync.Map

// announceSkip says, once for each variable, that a package's tests are being
// skipped. It writes to the terminal, because without -v `go test ./...`
// discards all output of a package that passes.
func announceSkip(variable string) {
	if _, again := announced.LoadOrStore(variable, true); again || testing.Verbose() {
		return
	}
	out, device := os.Stderr, "/dev/tty"
	if runtime.GOOS == "windows" {
		device = "CONOUT$"
	}
	if terminal, err := os.OpenFile(device, os.O_WRONLY, 0); err == nil {
		defer terminal.Close()
		out = terminal
	}
	name, _, _ := strings.Cut(filepath.Base(os.Args[0]), ".")
	need, known := suites[variable]
	if !known {
		need = variable
	}
	fmt.Fprintf(out, "skip\t%s: the tests that need %s; `make test` runs them\n", name, need)
}
