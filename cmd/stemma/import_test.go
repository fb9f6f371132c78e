package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// importWatcher collects standard error, and calls onProgress at each line of progress.
type importWatcher struct {
	said       string
	onProgress func()
}

func (w *importWatcher) Write(p []byte) (int, error) {
	w.said += string(p)
	if bytes.HasPrefix(p, []byte("Importing: ")) {
		w.onProgress()
	}
	return len(p), nil
}

func TestAnInterruptedImportCanBeRunAgain(t *testing.T) {
	const facts = 10_000
	s := newShell(t)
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
	code := (&app{out: io.Discard, errOut: first}).run(ctx, []string{"import", path})
	stored := s.server.Stats().Memories.Total
	if code != exitInterrupted || stored == 0 || stored >= facts || !strings.Contains(first.said, "Run the same command again") {
		t.Fatalf("exit code %d with %d memories stored:\n%s", code, stored, first.said)
	}

	report := printedJSON[importReport](s.ok("import", path, "--json").warns("1000 of 10000 (10%)", "9000 of 10000 (90%)"))
	if report.Skipped != stored || report.Imported.Imported != facts-stored {
		t.Errorf("got %+v with %d stored before", report, stored)
	}
	s.holds(facts)
}

func TestImportSaysWhatAgeHasFaded(t *testing.T) {
	s := newShell(t)
	s.input = "text,observed_at\nTea,2020-01-31\nCoffee,\n"
	s.ok("import", "-", "--dry-run").warns("1 memory will have lost most confidence")
	if report := printedJSON[importReport](s.ok("import", "-", "--dry-run", "--json", "--source-type", "bootstrapped")); report.Faded != 0 {
		t.Errorf("got %+v", report)
	}
}

func TestImportSendsNothingOfADamagedFileOrInADryRun(t *testing.T) {
	const file = "text\nTea\nTea\nCoffee\n"
	s := newShell(t)
	s.input = file + "\"Milk\n"
	s.exits(exitUsage, "import", "-").warns("nothing was imported from standard input: line 5:")
	s.input = file
	s.ok("import", "-", "--dry-run").prints("Would import 2 memories").warns("line 3: repeats an earlier memory")
	s.holds(0)

	s.ok("import", "-", "--source", "Ada's notes").prints("stemma revoke", `'Ada'\''s notes'`)
	s.holds(2)
	s.ok("revoke", "Ada's notes", "--yes")
	s.exits(exitConflict, "import", "-", "--source", "Ada's notes").warns("has been revoked")
	s.holds(0)
}
