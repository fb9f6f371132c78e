package main

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/api"
)

func TestRememberSendsEveryFlag(t *testing.T) {
	s := newShell(t)
	s.ok("remember", "first", "--id", "a,b/c")
	s.ok("remember", "older", "--id", "old").prints("Remembered old: version 1, confidence 0.70")
	m := printedJSON[api.Memory](s.ok("remember", "two", "words", "--json", "--id", "m", "--source", "chat", "--type", "agent", "--explicit",
		"--confidence", "0", "--observed-at", "2026-07-01", "--tag", "x", "--tag", "y", "--metadata", `{"n":12345678901234567890}`,
		"--derived-from", "a,b/c", "--supersedes", "old", "--claim", "k=v=w", "--expected-version", "0"))
	p := m.Provenance
	got := fmt.Sprintln(m.Text, p.Sources, p.SourceType, p.IsExplicit, p.Factors.Base, p.ObservedAt.Format(time.DateOnly), p.Tags, m.DerivedFrom, m.Claim.Value)
	if want := "two words [chat] agent true 0 2026-07-01 [x y] [a,b/c] v=w\n"; got != want {
		t.Errorf("got %swant %s", got, want)
	}
	s.ok("why", "m").prints("12345678901234567890")
	s.ok("list", "--status", "superseded").prints("older").omits("first")
	s.exits(exitConflict, "remember", "again", "--id", "m", "--expected-version", "0")
}

func TestRememberReadsStandardInput(t *testing.T) {
	s := newShell(t)
	s.input = "\ufeffone\ntwo\r\n"
	if m := printedJSON[api.Memory](s.ok("remember", "-", "--json")); m.Text != "one\ntwo" {
		t.Errorf("the text is %q", m.Text)
	}
	s.input = "\xd6\xd0"
	s.exits(exitUsage, "remember", "-").warns("not UTF-8")
}

func TestSearchAndListsFilter(t *testing.T) {
	s := newShell(t)
	s.ok("list").warns("No memories.")
	s.ok("list", "--json").prints("[]")
	s.ok("remember", "window seats", "--id", "w", "--source", "chat", "--tag", "trip", "--claim", "seat=window", "--metadata", `{"user":"ada"}`)
	s.ok("remember", "aisle seats", "--id", "a", "--source", "web", "--type", "tool_output", "--claim", "seat=aisle")
	s.ok("remember", "cheap seats", "--id", "c", "--source", "web", "--type", "tool_output")
	s.ok("search", "seats", "--touch=false").prints("window seats", "cheap seats").omits("aisle")
	s.ok("search", "seats", "--include-outdated").prints("outranked web aisle seats")
	for _, filter := range []string{"--tag=trip", "--source=chat", "--type=user_input", "--min-confidence=0.6", `--filter={"user":"ada"}`} {
		s.ok("search", "seats", filter).prints("window seats").omits("cheap")
	}
	s.ok("search", "seats", "--before", "2020-01-01").warns("Nothing found.")
	s.ok("list", "--limit", "1").warns("first 1").omits("aisle")
	s.ok("sources").prints("chat 1 active", "web 2 active")
	s.ok("conflicts").prints("seat window (w) aisle (a)")
	s.ok("stats").prints("memories 3", "tool_output 2 user_input 1")
	s.ok("namespaces").prints("test")
	s.ok("list", "-n", "other").warns("No memories.")
}

func TestWhyShowsArithmeticHistoryRivalsAndLineage(t *testing.T) {
	s := newShell(t)
	s.ok("remember", "a booking", "--id", "root")
	s.ok("remember", "window", "--id", "m", "--source", "chat", "--explicit", "--claim", "seat=window", "--derived-from", "root")
	s.ok("remember", "window", "--id", "m", "--source", "form")
	s.ok("remember", "aisle", "--id", "rival", "--type", "agent", "--claim", "seat=aisle")
	s.ok("remember", "book 12A", "--id", "plan", "--derived-from", "m")
	s.server.Clock.Advance(30 * 24 * time.Hour)
	s.ok("why", "m").prints("sources chat, form", "0.9000 base user_input, explicit", "× 0.5000 decay", "+ 0.0500 corroboration", "= 0.5000 confidence",
		"corroborated form window", "Rivals rival aisle outranked", "Derived from └─ root 0.35 a booking", "Led to └─ plan 0.35 book 12A")
	if e := printedJSON[explanation](s.ok("why", "rival", "--json")); len(e.Rivals) != 1 || e.Rivals[0].ID != "m" {
		t.Errorf("the rivals are %+v", e.Rivals)
	}
	s.ok("why", "m", "--format", "dot").prints("digraph", `label="plan"`)
}

func TestWhyShortensWhatIsLong(t *testing.T) {
	s := newShell(t)
	statements := []api.Statement{{ID: new("root"), Text: "root"}}
	for i := range 50 {
		statements = append(statements, api.Statement{Text: fmt.Sprint("leaf ", i), DerivedFrom: []string{"root"}})
	}
	s.server.Remember(statements...)
	s.ok("why", "root").prints("… 20 more; --full")
	if n := strings.Count(s.ok("why", "root", "--full").out, "leaf"); n != 50 {
		t.Errorf("--full shows %d of 50", n)
	}
	s.ok("forget", "root", "--cascade", "--dry-run").prints("51 memories", "… 31 more")
}

func TestUsersTextNeverSteersTheTerminal(t *testing.T) {
	s := newShell(t)
	const text = "red\x1b[31m \u009b2J \a\r\x7f \u202eend"
	s.ok("remember", text, "--id", "m", "--source", "s\u202e", "--metadata", "{\"k\":\"\u009b\"}")
	s.ok("remember", text+" too", "--derived-from", "m")
	for _, line := range []string{"list", "sources", "search red", "why m", "why m --format dot", "why m --format mermaid", "why m --json", "forget m --dry-run"} {
		if o := s.ok(strings.Fields(line)...); strings.ContainsAny(o.out+o.errOut, "\x1b\u009b\a\r\x7f\u202e") {
			t.Errorf("%s printed %q", line, o.out+o.errOut)
		}
	}
	s.ok("list").prints(`red\x1b[31m \u009b2J \a\r\x7f \u202eend`)
	if got := printedJSON[explanation](s.ok("why", "m", "--json")).Memory.Text; got != text {
		t.Errorf("JSON changed the text to %q", got)
	}
}
