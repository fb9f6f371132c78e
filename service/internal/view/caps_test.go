package view

import (
	"strconv"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/graphrepo"
)

func TestListsShortenOnceAReplyIsFull(t *testing.T) {
	var budget Budget
	long := make([]int, MaxList+1)
	for range replyItems / MaxList {
		if shown, truncated := Cap(&budget, long); len(shown) != MaxList || !truncated {
			t.Fatalf("%d shown, truncated: %v", len(shown), truncated)
		}
	}
	if shown, _ := Cap(&budget, long); len(shown) != shortList {
		t.Errorf("%d shown in a full reply", len(shown))
	}
	if shown, truncated := Cap(&budget, long[:shortList]); len(shown) != shortList || truncated {
		t.Errorf("a short list: %d shown, truncated: %v", len(shown), truncated)
	}
}

func TestACensusKeepsTheMostCommonAndExactTotals(t *testing.T) {
	byType := map[string]int{"zebra": 5}
	for i := range MaxList {
		byType[strconv.Itoa(i)] = 1
	}
	c := Census(byType, nil)
	if !c.Truncated || c.Nodes != MaxList+5 || len(c.ByType) != MaxList || c.ByType["zebra"] != 5 || c.ByRel == nil {
		t.Errorf("truncated: %v, %d nodes, %d types, %d zebras", c.Truncated, c.Nodes, len(c.ByType), c.ByType["zebra"])
	}
}

func TestAHugeForgettingSaysThatItsIDsAreCut(t *testing.T) {
	ids := make([]string, MaxForgotten+1)
	f := Forgotten(graphrepo.Receipt{Deleted: len(ids)}, ids, []string{})
	if !f.Truncated || len(f.Deleted) != MaxForgotten || f.Counts.Deleted != len(ids) {
		t.Errorf("truncated: %v, %d ids, %+v", f.Truncated, len(f.Deleted), f.Counts)
	}
	if Forgotten(graphrepo.Receipt{}, ids[1:], ids[1:]).Truncated {
		t.Error("lists at the cap count as cut")
	}
}

func TestACursorFitsOnlyItsOwnList(t *testing.T) {
	first, _ := NewPager("fruit", api.Paging{Limit: 1})
	same := func(s string) string { return s }
	cursor := PageOf(first, []string{"apple", "pear"}, same, same).NextCursor
	if next, err := NewPager("fruit", api.Paging{Limit: 1, Cursor: cursor}); err != nil || next.After != "apple" {
		t.Errorf("after %q: %v", next.After, err)
	}
	if _, err := NewPager("trees", api.Paging{Limit: 1, Cursor: cursor}); err == nil {
		t.Error("another list took the cursor")
	}
}
