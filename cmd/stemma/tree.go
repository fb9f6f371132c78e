package main

import "fmt"

const (
	// deepestFork is how many forks indent before a branch starts again at the margin.
	deepestFork = 5
	// chainHead is how many links of a chain show before the rest may be folded.
	chainHead = 3
)

// treeLine shows a memory, or without an id only its note.
type treeLine struct{ lead, id, note string }

// tree lays out an acyclic graph in lines. A memory is unfolded once however many
// ways lead to it, and only forks indent, so neither diamonds nor chains blow it up.
type tree struct {
	next      map[string][]string
	ways      map[string]int
	fold      bool
	seen      map[string]bool
	postponed []string
	lines     []treeLine
}

// layTree returns the lines beneath root. With fold, the middle of a long chain becomes a count.
func layTree(root string, next map[string][]string, fold bool) []treeLine {
	t := tree{next: next, ways: map[string]int{}, fold: fold, seen: map[string]bool{}}
	for _, ids := range next {
		for _, id := range ids {
			t.ways[id]++
		}
	}
	t.fork(root, "", 0)
	for i := 0; i < len(t.postponed); i++ {
		t.lines = append(t.lines, treeLine{"", t.postponed[i], "(continued)"})
		t.fork(t.postponed[i], "", 0)
	}
	return t.lines
}

func (t *tree) fork(id, indent string, depth int) {
	for i, branch := range t.next[id] {
		lead, stem := "├─ ", "│  "
		if i == len(t.next[id])-1 {
			lead, stem = "└─ ", "   "
		}
		t.chain(branch, indent+lead, indent+stem, depth+1)
	}
}

func (t *tree) chain(id, lead, indent string, depth int) {
	for shown := 1; !t.seen[id]; shown++ {
		t.seen[id] = true
		if len(t.next[id]) > 1 && depth == deepestFork {
			t.lines, t.postponed = append(t.lines, treeLine{lead, id, "(continued below)"}), append(t.postponed, id)
			return
		}
		t.lines = append(t.lines, treeLine{lead, id, ""})
		if len(t.next[id]) != 1 {
			t.fork(id, indent, depth)
			return
		}
		id, lead = t.next[id][0], indent+"↳ "
		if t.fold && shown >= chainHead {
			id = t.skip(id, indent)
		}
	}
	t.lines = append(t.lines, treeLine{lead, id, "(see above)"})
}

// skip folds the links from id on that nothing else refers to, and returns the one after them.
func (t *tree) skip(id, indent string) string {
	end, links := id, 0
	for len(t.next[end]) == 1 && t.ways[end] == 1 {
		end, links = t.next[end][0], links+1
	}
	if links < chainHead {
		return id
	}
	t.lines = append(t.lines, treeLine{indent + "⋮ ", "", fmt.Sprintf("%d more in a chain", links)})
	return end
}
