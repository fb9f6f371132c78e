package search

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/prompt"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge/rules"
	"github.com/stemma-memory/stemma/memory"
)

const (
	// A turn repeats its facts if their quotes leave no more than spareBytes of its letters.
	spareBytes = 20
	// A turn of up to briefTurn bytes stands for the facts that it does not merely repeat.
	briefTurn = 600
)

var pastCues = regexp.MustCompile(`(?i)\b(did|was|were|had|used to|before|previous(ly)?|former(ly)?|earlier|past|ever|history|lived|worked)\b|以前|之前|曾|过去|原来|原先|当时|那时|从前|上一|[住做去]过`)

func (c *composer) asksAboutThePast() bool {
	ended := func(period rules.Span) bool { return !period.To.After(c.now) }
	return slices.ContainsFunc(c.asked.Periods, ended) || pastCues.MatchString(text.Simplified(c.text))
}

func (c *composer) holds(m *memory.Memory) bool { return c.present.viewpoint.Holds(m.Validity()) }

// isTimely reports whether a memory holds, or held at a time that the query asks about.
func (c *composer) isTimely(m *memory.Memory) bool {
	return len(c.periods) == 0 || c.holds(m) || slices.ContainsFunc(c.periods, func(period rules.Span) bool {
		return len(m.Validity().Periods.Intersect(memory.Periods{{From: period.From, To: period.To}})) > 0
	})
}

// linesOf returns the lines for some hits, in their order. Of a turn and its facts it takes those that say it all.
func (c *composer) linesOf(ctx context.Context, hits []hit) ([]prompt.Line, error) {
	factsOf, err := c.factsOfTurns(ctx, hits)
	if err != nil {
		return nil, err
	}
	standIns := map[int64]hit{}
	for _, h := range slices.Backward(hits) {
		if facts := factsOf[h.Serial]; !repeats(h.memory, facts) && len(h.memory.Text) <= briefTurn && !c.anyOutdated(facts) {
			for _, fact := range facts {
				standIns[fact.Serial] = h
			}
		}
	}
	var lines []prompt.Line
	add := func(line prompt.Line) {
		if !slices.ContainsFunc(lines, func(other prompt.Line) bool { return other.ID == line.ID }) {
			lines = append(lines, line)
		}
	}
	for _, h := range hits {
		if turn, standsIn := standIns[h.Serial]; standsIn {
			h = turn
		}
		facts := factsOf[h.Serial]
		// An outdated fact is not shown, but its turn must not be either. A fact that a filter leaves out stands for nothing.
		filtered := slices.ContainsFunc(facts, func(fact *memory.Memory) bool { return c.holds(fact) && !c.admits(&c.filter, fact) })
		if repeats(h.memory, facts) && !filtered {
			for _, fact := range facts {
				if c.admits(&c.filter, fact) && c.isTimely(fact) {
					add(c.line(fact, fact.Text))
				}
			}
		} else if c.isTimely(h.memory) {
			line := c.line(h.memory, c.shownText(h))
			if c.anyOutdated(facts) {
				line.Remark = "partly outdated"
			}
			add(line)
		}
	}
	return lines, nil
}

func (c *composer) anyOutdated(facts []*memory.Memory) bool {
	return slices.ContainsFunc(facts, func(fact *memory.Memory) bool { return !c.holds(fact) })
}

// factsOfTurns returns, by serial, the facts that the users' turns among some hits have said.
func (c *composer) factsOfTurns(ctx context.Context, hits []hit) (map[int64][]*memory.Memory, error) {
	isSaying := map[int64]bool{}
	for _, h := range hits {
		if h.memory.Kind() == memory.Turn && h.memory.Rank.FirstHand {
			isSaying[h.Serial] = true
		}
	}
	if len(isSaying) == 0 {
		return nil, nil
	}
	facts, err := c.reader.FactsOf(ctx, lists.SortedKeys(isSaying))
	slices.SortFunc(facts, func(a, b memory.Memory) int { return cmp.Compare(a.Serial, b.Serial) })
	byTurn := map[int64][]*memory.Memory{}
	for _, fact := range lists.Pointers(facts) {
		for _, parent := range fact.Parents {
			if isSaying[parent.Serial] {
				byTurn[parent.Serial] = append(byTurn[parent.Serial], fact)
			}
		}
	}
	return byTurn, err
}

// repeats reports whether a turn says next to nothing but its facts.
func repeats(turn *memory.Memory, facts []*memory.Memory) bool {
	if len(facts) == 0 {
		return false
	}
	rest := []byte(turn.Text)
	for _, fact := range facts {
		for _, q := range fact.Quotes {
			if q.In(turn) != "" {
				clear(rest[q.From:q.To])
			}
		}
	}
	letters := 0
	for _, r := range string(rest) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			letters += utf8.RuneLen(r)
		}
	}
	return letters <= spareBytes
}

// shownText is the part that matched, if the whole would take more than a line or a quarter of the budget.
func (c *composer) shownText(h hit) string {
	if h.excerpt != "" && len(h.memory.Text) > min(prompt.MaxText, c.budget) {
		return "… " + h.words() + " …"
	}
	return h.memory.Text
}

func (c *composer) line(m *memory.Memory, shown string) prompt.Line {
	c.shown[m.ID] = m
	a := c.policy.Assess(m.Belief, c.now)
	line := prompt.Line{ID: m.ID, Section: prompt.Relevant, Date: a.Leading.ObservedAt.In(c.zone), Source: m.Sources[0], Confidence: a.Confidence, Text: shown}
	if m.Kind() == memory.Turn {
		line.Speaker = m.Speech.Speaker
	}
	if a.Leading.SourceType == memory.ToolOutput && line.Speaker != memory.DefaultTool {
		line.Remark = "tool output"
	}
	if valid := m.Validity().Periods; !c.holds(m) {
		line.Section = prompt.Past
		if len(valid) > 0 && !valid[len(valid)-1].Open() {
			line.Date, line.Until = valid[0].From.In(c.zone), valid[len(valid)-1].To.In(c.zone)
		}
	}
	return line
}
