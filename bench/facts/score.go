package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge/facts"
)

// label is one fact that a turn states. Predicate, Value and About may each list alternatives, separated by |.
type label struct {
	ID        string `json:"id"`
	About     string `json:"about"`
	Predicate string `json:"predicate"`
	Value     string `json:"value"`
	Denied    bool   `json:"denied"`
}

func (l label) matches(f facts.Finding) bool {
	fold := func(s string) string { return text.Simplified(text.Fold(s)) }
	holds := func(part string) bool { return strings.Contains(fold(f.Value), fold(part)) }
	return l.Denied == f.Denied && slices.Contains(strings.Split(l.About, "|"), f.About.Kind) &&
		slices.Contains(strings.Split(l.Predicate, "|"), f.Predicate) && slices.ContainsFunc(strings.Split(l.Value, "|"), holds)
}

type tally struct{ turns, labelled, found, right int }

func (t *tally) add(other tally) {
	t.turns += other.turns
	t.labelled += other.labelled
	t.found += other.found
	t.right += other.right
}

func share(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	return fmt.Sprintf("%.2f", float64(part)/float64(whole))
}

// score prints precision and recall for each set. A turn without labels states nothing.
func score(out io.Writer, turns []turn, labels []label, find finder, verbose bool) error {
	byTurn := map[string][]label{}
	for _, l := range labels {
		if !slices.ContainsFunc(turns, func(t turn) bool { return t.ID == l.ID }) {
			return fmt.Errorf("a label has the id %q, which no turn has", l.ID)
		}
		byTurn[l.ID] = append(byTurn[l.ID], l)
	}
	details := io.Discard
	if verbose {
		details = out
	}
	sets, total := map[string]*tally{}, tally{}
	for _, t := range turns {
		found, err := find.in(t)
		if err != nil {
			return err
		}
		result := compare(details, t, found, byTurn[t.ID])
		total.add(result)
		if t.Set != "" {
			sets[t.Set] = cmp.Or(sets[t.Set], &tally{})
			sets[t.Set].add(result)
		}
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "set\tturns\tlabelled\tfound\tright\tprecision\trecall")
	row := func(name string, t tally) {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%s\t%s\n", name, t.turns, t.labelled, t.found, t.right, share(t.right, t.found), share(t.right, t.labelled))
	}
	for _, name := range slices.Sorted(maps.Keys(sets)) {
		row(name, *sets[name])
	}
	row("all", total)
	return table.Flush()
}

// compare pairs each finding with at most one label.
func compare(details io.Writer, t turn, found []facts.Finding, labels []label) tally {
	result := tally{turns: 1, labelled: len(labels), found: len(found)}
	missed := slices.Clone(labels)
	for _, f := range found {
		if i := slices.IndexFunc(missed, func(l label) bool { return l.matches(f) }); i >= 0 {
			missed = slices.Delete(missed, i, i+1)
			result.right++
		} else {
			fmt.Fprintf(details, "wrong\t%s\t%s\t%s\t%q\n", t.ID, f.Predicate, f.Value, t.Text[f.Quote.From:f.Quote.To])
		}
	}
	for _, l := range missed {
		fmt.Fprintf(details, "missed\t%s\t%s\t%s\n", t.ID, l.Predicate, l.Value)
	}
	return result
}
