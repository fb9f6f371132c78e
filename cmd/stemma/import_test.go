package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/internal/apitest"
)

// importWatcher collects standard error, and calls onProgress at each line of progress.
type importWatcher struct {
	said       string
	onProgress func()
}

func (w *importWatcher) Write(p []byte) (int, error) {
	if w.said += string(p); w.onProgress != nil && bytes.HasPrefix(p, []byte("Importing: ")) {
		w.onProgress()
	}
	return len(p), nil
}

func runImport(ctx context.Context, s *apitest.Server, stdin string, errOut io.Writer, args ...string) (out string, code int) {
	var buffer bytes.Buffer
	a := &app{in: strings.NewReader(stdin), out: &buffer, errOut: errOut}
	code = a.run(ctx, append([]string{"import", "--url", s.URL, "--namespace", s.Namespace}, args...))
	return buffer.String(), code
}

func TestAnInterruptedImportCanBeRunAgain(t *testing.T) {
	const facts = 10_000
	server := apitest.Start(t, apitest.Embedded(t))
	file := []byte("text,shelf\n")
	for i := range facts {
		file = fmt.Appendf(file, "Crate %d holds lamps,%d\n", i, i%7)
	}
	path := filepath.Join(t.TempDir(), "facts.csv")
	if err := os.WriteFile(path, file, 0o600); err != nil {
		t.Fatal(err)
	}

	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	first := &importWatcher{onProgress: interrupt}
	_, code := runImport(ctx, server, "", first, path)
	stored := server.Stats().Memories.Total
	if code != exitInterrupted || stored == 0 || stored >= facts || !strings.Contains(first.said, "Run the same command again") {
		t.Fatalf("exit code %d with %d memories stored:\n%s", code, stored, first.said)
	}

	second := &importWatcher{}
	out, code := runImport(t.Context(), server, "", second, path, "--json")
	var report importReport
	if err := json.Unmarshal([]byte(out), &report); err != nil || code != 0 {
		t.Fatalf("exit code %d, %v:\n%s", code, err, second.said)
	}
	if total := server.Stats().Memories.Total; total != facts || report.Skipped != stored || report.Imported.Imported != facts-stored {
		t.Errorf("%d memories after %+v", total, report)
	}
	if lines := strings.Count(second.said, "Importing: "); lines < 9 || !strings.Contains(second.said, "5000 of 10000 (50%)") {
		t.Errorf("progress:\n%s", second.said)
	}
}

func TestImportSendsNothingOfADamagedFileOrInADryRun(t *testing.T) {
	server := apitest.Start(t, apitest.Embedded(t))
	const file = "text\nTea\nTea\nCoffee\n"
	for _, c := range []struct {
		stdin          string
		args           []string
		code, memories int
		want           string
	}{
		{file + "\"Milk\n", nil, exitUsage, 0, "standard input: line 5: "},
		{file, []string{"--dry-run"}, 0, 0, "line 3: repeats an earlier memory of the file, and was left out\nWould import 2 memories"},
		{file, []string{"--source", "Ada's notes"}, 0, 2, "--url " + server.URL + ` 'Ada'\''s notes'`},
	} {
		errOut := &importWatcher{}
		out, code := runImport(t.Context(), server, c.stdin, errOut, append(c.args, "-")...)
		if total := server.Stats().Memories.Total; code != c.code || total != c.memories || !strings.Contains(errOut.said+out, c.want) {
			t.Errorf("%v: exit code %d and %d memories:\n%s%s", c.args, code, total, errOut.said, out)
		}
	}
}
