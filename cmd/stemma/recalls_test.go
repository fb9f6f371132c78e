package main

import (
	"testing"

	"github.com/stemma-memory/stemma/api"
)

func TestRecallsShowWhatWasReturned(t *testing.T) {
	s := shellWithLineage(t)
	id := printedJSON[api.SearchResult](s.ok("search", "fact", "--limit", "1", "--record", "--json")).RecallID
	s.ok("context", "rumour", "--reference", "answer-17").warns("Recorded as recall").omits("Recorded")
	s.ok("recalls", "--reference", "answer-17").prints("answer-17").omits(id)
	s.ok("recalls", "--memory", "fact").prints(id)
	s.ok("recalls", id).prints("v1 fact")
	s.ok("forget", "fact", "--yes")
	s.ok("recalls", id).prints("(forgotten)").omits("fact")
}
