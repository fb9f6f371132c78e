package main

import (
	"path/filepath"
	"testing"

	"github.com/stemma-memory/stemma/service"
)

func TestTheJournalKeepsAnExportForgotten(t *testing.T) {
	file := filepath.Join(t.TempDir(), "journal.jsonl")
	s := newShell(t, func(c *service.Config) { c.JournalFile = file })
	s.ok("remember", "a rumour", "--id", "rumour")
	export := s.ok("export").out
	s.ok("forget", "rumour", "--yes", "--reason", "ticket-7")
	s.input = s.ok("journal").prints("ticket-7").out
	s.ok("journal", "apply", "-").prints("Applied 0 lines")

	s.input = export
	s.exits(exitUsage, "journal", "apply", "-")
	s.ok("import", "-").prints("1 withheld")
	s.holds(0)
	s.ok("import", "-", "--resurrect")
	s.holds(1)
	s.input = "text\nTea\n"
	s.exits(exitUsage, "import", "-", "--format", "csv", "--resurrect").warns("is for a Stemma export")
}
