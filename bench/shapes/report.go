package main

import (
	"cmp"
	"fmt"
	"io"
	"text/tabwriter"
)

// How much a cost may grow while the data grows by factor.
const (
	anyLimit  = 15
	pageLimit = 2
)

// A smaller figure counts as this much, since noise alone can double it.
const (
	leastMS    = 1
	leastBytes = 128 << 10
)

// row is one request on one shape, at both sizes.
type row struct {
	shape        string
	small, large cost
}

func (r row) err() error { return cmp.Or(r.small.err, r.large.err) }

func (r row) limit() float64 {
	if r.small.paged {
		return pageLimit
	}
	return anyLimit
}

func (r row) timeRatio() float64 { return max(r.large.ms, leastMS) / max(r.small.ms, leastMS) }

func (r row) memoryRatio() float64 {
	return max(r.large.allocated, leastBytes) / max(r.small.allocated, leastBytes)
}

func (r row) passes() bool { return r.err() == nil && max(r.timeRatio(), r.memoryRatio()) <= r.limit() }

func (r row) outcome() string {
	switch {
	case r.err() != nil:
		return fmt.Sprintf("FAILED: %.300v", r.err())
	case r.passes():
		return "met"
	case r.memoryRatio() > r.limit():
		return "MISSED"
	}
	return "MISSED (time)"
}

func printShape(out io.Writer, s shape, rows []row, verbose bool) {
	fmt.Fprintf(out, "\n%s: %s\n", s.name, s.summary)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "  request\tms\t×\tprocessor, ms\tmemory, KiB\t×\treply, bytes\truns\tat most\t")
	for _, r := range rows {
		if verbose || !r.passes() {
			fmt.Fprintf(table, "  %s\t%.1f → %.1f\t%.1f\t%.0f → %.0f\t%.0f → %.0f\t%.1f\t%d → %d\t%d\t%.0f×\t%s\n", r.small.name,
				r.small.ms, r.large.ms, r.timeRatio(), r.small.cpuMS, r.large.cpuMS,
				r.small.allocated/1024, r.large.allocated/1024, r.memoryRatio(),
				r.small.replySize, r.large.replySize, min(r.small.runs, r.large.runs), r.limit(), r.outcome())
		}
	}
	table.Flush()
	printWorst(out, "a page", rows, true)
	printWorst(out, "any other request", rows, false)
}

func printWorst(out io.Writer, kind string, rows []row, paged bool) {
	var time, memory float64
	for _, r := range rows {
		if r.small.paged == paged && r.err() == nil {
			time, memory = max(time, r.timeRatio()), max(memory, r.memoryRatio())
		}
	}
	if time > 0 {
		fmt.Fprintf(out, "  The most that %s grew: time %.1f×, memory %.1f×\n", kind, time, memory)
	}
}

// verdict fails unless every row keeps to its limit.
func verdict(out io.Writer, rows []row) error {
	missed := 0
	for _, r := range rows {
		if !r.passes() {
			missed++
		}
	}
	if missed > 0 {
		return fmt.Errorf("\n%d of %d requests failed or grew too much", missed, len(rows))
	}
	fmt.Fprintf(out, "\nAll %d requests grew at most %d times, and pages at most %d times.\n", len(rows), anyLimit, pageLimit)
	return nil
}
