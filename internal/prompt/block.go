package prompt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/internal/lists"
)

// patience is how many lines in a row may fail to fit before Add gives up.
const patience = 8

// Block is filled a line at a time.
type Block struct {
	headings [sections]string
	lines    [sections][]entry
	has      map[string]bool
	tokens   int
}

type entry struct {
	id, text string
	// order is the line's place in its section, whenever it was added.
	order int
}

// NewBlock returns an empty block whose profile is that of a subject.
func NewBlock(subject string) *Block {
	const legend = " [date, source, confidence]:\n"
	return &Block{has: map[string]bool{}, headings: [sections]string{
		Profile: "About " + name(subject) + legend, Relevant: "Relevant memories" + legend, Past: "Past, no longer true" + legend,
	}}
}

// Add takes each of the lines that keeps the block within a number of tokens, in order, unless it has its memory.
func (b *Block) Add(lines []Line, limit int) {
	b.add(lines, lists.Map(lines, Line.String), indexes(len(lines)), limit)
}

// AddRanked is Add for lines in the order of their relevance. The chance that one holds the answer falls about as one over
// its rank, and rises about as the root of its length. It takes first those with the most chance for their length.
func (b *Block) AddRanked(lines []Line, limit int) {
	texts, order := lists.Map(lines, Line.String), indexes(len(lines))
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(i*i*len(texts[i]), j*j*len(texts[j])) })
	b.add(lines, texts, order, limit)
}

func indexes(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

func (b *Block) add(lines []Line, texts []string, order []int, limit int) {
	misses := 0
	for _, i := range order {
		line := lines[i]
		if b.has[line.ID] {
			continue
		}
		cost := Tokens(texts[i])
		if len(b.lines[line.Section]) == 0 {
			cost += Tokens(b.headings[line.Section])
		}
		if b.tokens+cost <= limit {
			b.lines[line.Section] = append(b.lines[line.Section], entry{line.ID, texts[i], i})
			b.has[line.ID], b.tokens, misses = true, b.tokens+cost, 0
			continue
		}
		misses++
		if misses == patience {
			return
		}
	}
}

// Finish returns the block's text, the ids of its lines in order, and its tokens.
func (b *Block) Finish() (text string, ids []string, tokens int) {
	var joined strings.Builder
	ids = []string{}
	for section, entries := range b.lines {
		if len(entries) > 0 {
			joined.WriteString(b.headings[section])
		}
		slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.order, b.order) })
		for _, e := range entries {
			joined.WriteString(e.text)
			ids = append(ids, e.id)
		}
	}
	return joined.String(), ids, b.tokens
}
