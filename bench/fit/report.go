package main

import (
	"fmt"
	"slices"
	"text/tabwriter"

	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/ranking"
)

type report struct{ *tabwriter.Writer }

func (r report) row(name, format string, figures []float64) {
	fmt.Fprint(r, name)
	for _, figure := range figures {
		fmt.Fprintf(r, "\t"+format, figure)
	}
	fmt.Fprintln(r)
}

func (r report) profile(title string, c corpus, model *ranking.Model, signals bool) {
	fmt.Fprint(r, "\n", title)
	for _, s := range c.all() {
		fmt.Fprint(r, "\t", s.name)
	}
	fmt.Fprintln(r)
	r.row("fitted on all", "%.3f", lists.Map(c.all(), func(s set) float64 { return recall(s, model, 0) }))
	r.row("at min_relevance 0.2", "%.3f", lists.Map(c.all(), func(s set) float64 { return recall(s, model, threshold) }))
	r.row("off topic and empty", "%.3f", lists.Map(c.all(), func(s set) float64 { return emptied(s, model) }))
	heldOut := leaveOut(c.sets, "")
	r.row("fitted on the others", "%.3f", heldOut)
	for _, signal := range ranking.Signals {
		if signals && signal.Fixed == 0 {
			gains := slices.Clone(heldOut)
			addTo(gains, -1, leaveOut(c.sets, signal.Name))
			r.row("  of which "+signal.Name, "%+.3f", gains)
		}
	}
}

// leaveOut returns each set's recall under weights fitted on the other sets, without a signal.
func leaveOut(sets []set, without string) (recalls []float64) {
	for i, s := range sets {
		others := slices.Delete(slices.Clone(sets), i, i+1)
		recalls = append(recalls, recall(s, only(ranking.Profile{Signals: fitSignals(others, without)}), 0))
	}
	return recalls
}

// emptied is the share of the off-topic questions that have no hit at the threshold.
func emptied(s set, model *ranking.Model) (share float64) {
	for _, sample := range s.offTopic {
		ranked := model.Rank(sample.Measurements)
		if best := ranked.Best(1); len(best) == 0 || ranked.Relevance(best[0]) < threshold {
			share++
		}
	}
	return share / float64(len(s.offTopic))
}
