package main

import (
	"fmt"
	"text/tabwriter"
)

// row is a figure with its target.
type row struct {
	measure, figure, target string
	met                     bool
}

func (b *bench) say(format string, args ...any) { fmt.Fprintf(b.out, format+"\n", args...) }

func (b *bench) atLeast(measure string, figure, target float64) {
	b.rows = append(b.rows, row{measure, fmt.Sprintf("%.3f", figure), fmt.Sprint("at least ", target), figure >= target})
}

func (b *bench) atMost(measure string, figure, target float64) {
	b.rows = append(b.rows, row{measure, fmt.Sprintf("%.3f", figure), fmt.Sprint("at most ", target), figure <= target})
}

func (b *bench) none(measure string, count, of int) {
	b.rows = append(b.rows, row{measure, fmt.Sprintf("%d of %d", count, of), "none", count == 0})
}

func (b *bench) printRows() {
	table := tabwriter.NewWriter(b.out, 0, 0, 2, ' ', 0)
	defer table.Flush()
	fmt.Fprintln(table, "\nMeasure\tFigure\tTarget\tVerdict")
	for _, r := range b.rows {
		verdict := "MISSED"
		if r.met {
			verdict = "met"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", r.measure, r.figure, r.target, verdict)
	}
}
