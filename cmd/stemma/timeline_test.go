package main

import "testing"

func TestTimelineAndWhyShowWhatReplacedWhat(t *testing.T) {
	s := newShell(t)
	s.ok("remember", "Lives in Berlin", "--id", "berlin", "--source", "chat-1", "--claim", "home=Berlin", "--observed-at", "2026-01-01", "--durable")
	s.ok("remember", "Lives in Lisbon", "--id", "lisbon", "--source", "chat-2", "--claim", "home=Lisbon", "--observed-at", "2026-03-01")
	s.ok("remember", "Lives in Porto", "--id", "porto", "--source", "chat-3", "--supersedes", "lisbon", "--observed-at", "2026-06-01")

	s.ok("why", "lisbon").prints("held 2026-03-01 00:00Z to 2026-06-01 00:00Z", "Replaced by", "porto from chat-3")
	s.ok("why", "berlin").prints("lisbon from chat-2", "durable yes")
	s.ok("why", "porto").prints("Supersedes", "lisbon from chat-2", "to now")
	s.ok("timeline", "home").prints("2026-01-01 00:00Z 2026-03-01 00:00Z berlin chat-1 Berlin", "lisbon chat-2 Lisbon")
	s.ok("list", "--as-of", "2026-02-01").prints("berlin").omits("lisbon")
	s.ok("search", "lives", "--as-of", "2026-04-01").prints("lisbon").omits("porto")
	s.ok("conflicts", "--as-of", "2026-04-01").prints("home Lisbon (lisbon) Berlin (berlin)")

	s.ok("remember", "Carol works on Project Apollo", "--extract", "--observed-at", "2026-01-01", "--expires-at", "2026-02-01").prints("expired")
	s.ok("timeline", "Carol").prints("2026-02-01 00:00Z", "Carol works_on")
	s.ok("traverse", "Carol").omits("Apollo")
	s.ok("traverse", "Carol", "--include-outdated").prints("Apollo", "(outdated)")
	s.exits(exitNotFound, "timeline", "nothing").warns("no claim key and no entity")
}

func TestMergeCommands(t *testing.T) {
	s := newShell(t)
	s.ok("entity", "add", "person", "小张", "--alias", "Zhang")
	s.ok("entity", "add", "person", "张伟")
	s.ok("entity", "duplicates").prints("short_name 小张#person")
	s.ok("entity", "merge", "小张", "张伟").prints("Merged into 张伟#person")
	s.ok("entity", "show", "小张").prints("name 张伟", "merged 小张#person")
	s.ok("entity", "unmerge", "小张").prints("Separated 小张#person")
	s.ok("entity", "unalias", "小张", "zhang")
	s.exits(exitNotFound, "entity", "show", "Zhang")
}
