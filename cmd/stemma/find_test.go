package main

import (
	"testing"

	"github.com/stemma-memory/stemma/api"
)

func TestFindAndForgetBySelector(t *testing.T) {
	s := shellWithLineage(t)
	s.ok("remember", "a Rumour\x1b[2J", "--id", "echo", "-n", "test-2")
	s.ok("remember", "a rumour", "-n", "other")
	s.ok("find", "--mentions", "rumour").prints("test rumour note current web a rumour").omits("echo")
	s.ok("find", "--mentions", "rumour", "--namespaces", "test*").prints("test-2 echo", `a Rumour\x1b[2J`).omits("other")
	if found := printedJSON[[]api.Found](s.ok("find", "--source", "web", "--json")); len(found) != 1 || len(found[0].History) != 1 {
		t.Errorf("found %+v", found)
	}
	for _, line := range [][]string{
		{"find"}, {"forget", "-y"}, {"forget", "-y", "--namespaces", "*"}, {"forget", "-y", "fact", "--tag", "x"},
		{"forget", "-y", "fact", "--namespaces", "*"}, {"forget", "-y", "--id", "fact", "--namespaces", "*", "-n", "other"},
		{"forget", "-y", "--id", "fact", "--namespaces", ""}, {"forget", "-y", "--mentions", ""}, {"forget", "-y", "fact", "--expect", ""},
	} {
		s.exits(exitUsage, line...)
	}

	s.ok("forget", "--mentions", "rumour", "--no-cascade", "--dry-run").prints("would forget 1 memory")
	across := []string{"forget", "--mentions", "rumour", "--namespaces", "test*", "--reason", "ticket\a7"}
	s.exits(exitUnconfirmed, across...).warns("delete plan a plan", `delete echo a Rumour\x1b[2J`, "3 memories in 2 namespaces")
	s.terminal, s.input = true, "y\n"
	s.ok(across...).prints("Forgot 2 memories in test.", "Forgot 1 memory in test-2.", `Recorded as forget by local. Reason: ticket\a7`)
	s.ok(across...).prints("Nothing to forget.")
	s.ok("receipts").prints(`forget local 2 ticket\a7`)
	s.holds(1)
}
