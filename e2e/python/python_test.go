// Package python_test runs the tests of the Python client against a service.
package python_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/httpapi"
	"github.com/stemma-memory/stemma/internal/access"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/dev/devstack"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
	"github.com/stemma-memory/stemma/service"
)

const project = "../../python"

var renew = flag.Bool("renew", false, "generate the client's models and methods anew")

func succeed(t *testing.T, err error) {
	t.Helper()
	if errors.Is(err, devstack.ErrMissingTool) && os.Getenv(testenv.EnvRequire) == "" {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// command isolates Python from the caller's PYTHON variables and packages, and leaves no bytecode in the checkout.
func command(t *testing.T, python string, args ...string) *exec.Cmd {
	return exec.CommandContext(t.Context(), python, append([]string{"-I", "-B"}, args...)...)
}

func run(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var output, complaints bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &complaints
	if err := cmd.Run(); err != nil {
		t.Fatalf("%s: %v\n%s%s", cmd, err, &output, &complaints)
	}
	return strings.TrimSpace(output.String())
}

func TestGeneratedCodeMatchesTheDocument(t *testing.T) {
	python, err := devstack.Python(t.Context())
	succeed(t, err)
	log := slog.New(slog.DiscardHandler)
	get := httptest.NewRequest(http.MethodGet, "http://127.0.0.1/openapi.json", nil)
	get.RemoteAddr = "127.0.0.1:1"
	recorder := httptest.NewRecorder()
	httpapi.New(httpapi.Config{Service: service.New(service.Config{Logger: log}), Logger: log}).ServeHTTP(recorder, get)
	if recorder.Code != http.StatusOK || !json.Valid(recorder.Body.Bytes()) {
		t.Fatalf("/openapi.json: %d %s", recorder.Code, recorder.Body)
	}

	generate := command(t, python, filepath.Join(project, "generate.py"))
	if !*renew {
		generate.Args = append(generate.Args, "--check")
	}
	generate.Stdin = recorder.Body
	run(t, generate)
}

// install builds the client's wheel, and returns the interpreter of a new virtual
// environment that has it. That borrows the other packages from one in the cache.
func install(t *testing.T) string {
	requirements, err := os.ReadFile(filepath.Join(project, "requirements-test.txt"))
	succeed(t, err)
	tools, err := devstack.Venv(t.Context(), "client", string(requirements), devstack.Options{})
	succeed(t, err)

	wheels, venv := t.TempDir(), t.TempDir()
	build := command(t, tools, "-m", "hatchling", "build", "--target", "wheel", "--directory", wheels)
	build.Dir = project
	run(t, build)
	run(t, command(t, tools, "-m", "venv", "--without-pip", venv))
	python := devstack.VenvPython(venv)
	packagesOf := func(python string) string {
		return run(t, command(t, python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))"))
	}
	succeed(t, os.WriteFile(filepath.Join(packagesOf(python), "borrowed.pth"), []byte(packagesOf(tools)), 0o644))
	// Without an index, this also shows that the pinned packages meet the wheel's requirements.
	run(t, command(t, python, "-m", "pip", "install", "--no-index", "--find-links", wheels, "stemma[langgraph]"))
	return python
}

func TestInstalledClient(t *testing.T) {
	testenv.SkipIfShort(t)
	python := install(t) // This comes first, since a test that has Neo4j keeps the others waiting.

	keys, err := access.ParseKeys("admin-key-for-tests:admin:*,read-key-for-tests:read:*")
	succeed(t, err)
	journal := filepath.Join(t.TempDir(), "journal.jsonl")
	server := apitest.NewServer(t, apitest.Preferred(t))
	server.HTTP.Keys, server.Key = keys, "admin-key-for-tests"
	server.Restart(func(c *service.Config) { c.Now, c.JournalFile = time.Now, journal })

	tests, err := filepath.Abs(filepath.Join(project, "tests"))
	succeed(t, err)
	pytest := command(t, python, "-m", "pytest", "-q", "--tb=short", "--durations=5", "-p", "no:cacheprovider", tests)
	pytest.Dir = t.TempDir()
	pytest.Env = append(os.Environ(),
		"STEMMA_TEST_URL="+server.URL, "STEMMA_TEST_ADMIN_KEY="+server.Key, "STEMMA_TEST_READ_KEY=read-key-for-tests",
		"PYTEST_DISABLE_PLUGIN_AUTOLOAD=1", "no_proxy=*", "LANGSMITH_TRACING=false", "LANGCHAIN_TRACING_V2=false")
	t.Log(run(t, pytest))
}
