package main

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

func shellWithLineage(t *testing.T) shell {
	s := newShell(t)
	s.ok("remember", "a rumour", "--id", "rumour", "--source", "web")
	s.ok("remember", "a plan", "--id", "plan", "--source", "planner", "--derived-from", "rumour")
	s.ok("remember", "a fact", "--id", "fact", "--source", "manual", "--type", "bootstrapped")
	return s
}

func TestForgettingNeedsConsent(t *testing.T) {
	for name, line := range map[string][]string{"forget": {"forget", "rumour", "--cascade"}, "revoke": {"revoke", "web"}} {
		t.Run(name, func(t *testing.T) {
			s := shellWithLineage(t)
			s.input = "y\n"
			s.exits(exitUnconfirmed, line...).warns("delete plan a plan", "pass --yes")
			s.ok(append(line, "--dry-run", "--yes")...).prints("would forget 2 memories", "delete rumour a rumour")
			s.terminal = true
			for _, s.input = range []string{"", "\n", "n\n", "yesterday\n"} {
				s.exits(exitUnconfirmed, line...).warns("[y/N]")
			}
			s.holds(3)
			s.input = " Y\r\n"
			if receipt := printedJSON[api.Forgotten](s.ok(append(line, "--json")...)); receipt.DryRun || len(receipt.Deleted) != 2 {
				t.Errorf("the receipt is %+v", receipt)
			}
			s.holds(1)
		})
	}
}

func TestForgettingSaysWhatItMisses(t *testing.T) {
	s := shellWithLineage(t)
	s.ok("forget", "rumour", "--dry-run").warns("1 memory derived from it would stay")
	s.ok("revoke", "wbe", "--yes").warns("nothing in this namespace came from that source")
	s.holds(3)
}

func TestRevokeBlocksUntilRestore(t *testing.T) {
	s := shellWithLineage(t)
	s.ok("remember", "a fact", "--source", "web")
	s.ok("revoke", "web", "--keep-corroborated", "--dry-run").prints("weaken fact")
	s.ok("revoke", "web", "--keep-corroborated", "-y").prints("Forgot 2 memories, and the source's part in 1 other memory")
	s.exits(exitConflict, "remember", "more", "--source", "web")
	s.ok("__complete", "restore", "").prints("web").omits("manual")
	s.ok("restore", "web").prints("may write again")
	s.ok("remember", "more", "--source", "web")
	s.holds(2)
}

func TestPruneAndErase(t *testing.T) {
	s := shellWithLineage(t)
	s.ok("prune").prints("Nothing to forget.")
	s.server.Clock.Advance(365 * 24 * time.Hour)
	s.ok("prune", "--yes").prints("Forgot 2 memories")
	s.ok("erase", "other", "--yes")
	s.holds(1)
	s.ok("erase", "test", "--yes").prints("Forgot 1 memory")
	s.holds(0)
}

// lateYes confirms, after something else has happened.
type lateYes func()

func (meanwhile lateYes) Read(p []byte) (int, error) {
	meanwhile()
	return copy(p, "y\n"), io.EOF
}

func TestOnlyWhatWasPreviewedGoes(t *testing.T) {
	s := shellWithLineage(t)
	for i, line := range [][]string{{"forget", "rumour", "--cascade"}, {"forget", "--source", "web"}, {"forget", "--id", "rumour", "--namespaces", "*"}, {"revoke", "web"}, {"erase", "test"}} {
		var said strings.Builder
		a := &app{out: io.Discard, errOut: &said, interactive: true, in: lateYes(func() {
			s.server.Remember(apitest.Says("planner", fmt.Sprint("late", i), fmt.Sprint("step ", i), "rumour"))
		})}
		if code := a.run(t.Context(), line); code != exitConflict || !strings.Contains(said.String(), "no longer what the preview showed") {
			t.Errorf("stemma %q exited with %d:\n%s", line, code, &said)
		}
	}
	s.holds(8)
	plan := printedJSON[api.Forgotten](s.ok("revoke", "web", "--dry-run", "--json")).Plan
	s.exits(exitConflict, "revoke", "manual", "--yes", "--expect", plan)
	s.ok("revoke", "web", "--yes", "--expect", plan, "--reason", "spam").prints("Forgot 7 memories", "Recorded as revoke by local. Reason: spam")
}
