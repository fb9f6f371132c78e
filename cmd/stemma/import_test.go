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

	"github.com/stemma-memory/stemma/internal/dev/apitest"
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

func TestImportFailsOnlyIfItLostSomething(t *testing.T) {
	s := newShell(t)
	s.server.Remember(apitest.Says("chat", "seat", "Prefers window seats"), apitest.Says("chat", "tea", "Drinks tea"))
	s.server.In("other").Remember(apitest.Says("crm", "seat", "Row 12"))
	s.input = s.ok("export").out
	s.ok("import", "-").prints("0 new, 2 skipped", "2 already there")
	s.exits(exitLost, "import", "-", "--namespace", "other").prints("1 new, 1 skipped", "Lost line 2: memory seat (id_taken)").warns("1 record of standard input could not be restored")
	if report := printedJSON[importReport](s.exits(exitLost, "import", "-", "--namespace", "other", "--json")); report.Lost != 1 || report.Skips[0].ID != "seat" {
		t.Errorf("got %+v", report)
	}
}
