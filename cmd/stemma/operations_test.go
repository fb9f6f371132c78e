package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
	"github.com/stemma-memory/stemma/internal/access"
	"github.com/stemma-memory/stemma/vectorrepo"
)

func TestExitCodes(t *testing.T) {
	s := newShell(t)
	for _, line := range []string{"serch", "entity bogus", "why", "list --bogus", "list --tier great", "list --url localhost:1", "search x --limit 0", "remember x --claim k", "remember x --metadata []"} {
		s.exits(exitUsage, strings.Fields(line)...).warns("stemma: ")
	}
	s.exits(exitNotFound, "why", "nothing")
	s.ok("--version").prints("stemma ")
	s.ok("completion", "zsh").prints("#compdef stemma")

	mute := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer mute.Close()
	for _, command := range []string{"stats", "demo"} {
		s.exits(exitUnavailable, command, "--url", mute.URL).warns("no service answers", mute.URL, "stemma-api")
	}
}

func TestKeysAreSentAndNeverShown(t *testing.T) {
	s := newShell(t)
	const key = "a-writer-key-0123456789"
	keys, err := access.ParseKeys(key + ":write:test*")
	if err != nil {
		t.Fatal(err)
	}
	s.server.HTTP.Keys, s.server.Key = keys, key
	s.server.Restart()
	t.Setenv("STEMMA_URL", s.server.URL)
	s.exits(exitDenied, "stats").warns("STEMMA_API_KEY")
	s.ok("stats", "--api-key", key)
	t.Setenv("STEMMA_API_KEY", key)
	s.exits(exitDenied, "verify")
	s.ok("--help").omits(key)

	_, namespace, _ := strings.Cut(strings.SplitN(s.ok("demo").errOut, ".", 2)[0], "namespace ")
	s.ok("list", "-n", namespace).warns("No memories.")
}

func TestVerifyFailsOnDriftUntilRepaired(t *testing.T) {
	s := newShell(t)
	s.ok("remember", "a fact")
	s.server.AwaitIndexed()
	s.ok("verify").prints("matches")
	index := s.server.Config.Index
	entries, _, err := index.Scan(t.Context(), "", 10)
	if err != nil {
		t.Fatal(err)
	}
	if err := index.Drop(t.Context(), []vectorrepo.Place{entries[0].Place}); err != nil {
		t.Fatal(err)
	}
	s.exits(exitDrift, "verify").prints("1 missing").warns("--repair")
	s.ok("verify", "--repair").prints("Repaired")
	s.server.AwaitIndexed()
	s.ok("verify")
	s.ok("reindex").prints("1 memory")
}

func TestExportReplacesAFileOnlyWhenWhole(t *testing.T) {
	s := newShell(t)
	s.ok("remember", "窗口座位")
	s.ok("export").prints("窗口座位")
	dir := t.TempDir()
	file := filepath.Join(dir, "backup.jsonl")
	size := printedJSON[exported](s.ok("export", file, "--json")).Bytes

	broken := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		io.WriteString(w, "{}\n")
		w.(http.Flusher).Flush()
		panic(http.ErrAbortHandler)
	}))
	defer broken.Close()
	s.exits(exitFailure, "export", file, "--url", broken.URL).warns("broke off")
	s.exits(exitUsage, "export", dir)

	data, _ := os.ReadFile(file)
	if left, _ := os.ReadDir(dir); len(left) != 1 || int64(len(data)) != size || !strings.Contains(string(data), "窗口座位") {
		t.Errorf("the folder holds %v, and the file %s", left, data)
	}
}

func TestDemoTellsItsStoryAndCleansUp(t *testing.T) {
	s := newShell(t)
	s.ok("remember", "not the demo's")
	s.ok("demo").prints("Emma lives in Lisbon", "Quotes", "“I moved to Lisbon", "Forgot 2 memories")
	if left := printedJSON[[]api.Namespace](s.ok("namespaces", "--json")); len(left) != 1 {
		t.Errorf("the namespaces are %v", left)
	}
	s.holds(1)
}

func TestDemoRunsAServiceOfItsOwn(t *testing.T) {
	s := newShell(t)
	foreign := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { io.WriteString(w, `{"status": "ok"}`) }))
	defer foreign.Close()
	if !answers(t.Context(), &client.Client{URL: s.server.URL}) || answers(t.Context(), &client.Client{URL: foreign.URL}) {
		t.Error("Stemma is not told apart from another program")
	}
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	t.Setenv("STEMMA_EMBEDDER", "none")
	steps := printedJSON[[]demoStep](s.ok("demo", "--standalone", "--json", "--url", foreign.URL))
	last := printedJSON[api.Context](outcome{t: t, out: string(steps[len(steps)-1].Output)}).Text
	if !strings.Contains(last, "Emma lives in Berlin") || !strings.Contains(last, "peanuts") || strings.Contains(last, "Lisbon") {
		t.Errorf("the story ends with %q", last)
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}
