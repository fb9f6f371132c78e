// Package timing collects and summarises durations.
package timing

import (
	"fmt"
	"slices"
	"time"
)

// Samples are times in milliseconds.
type Samples []float64

// Time runs do, and adds the time that it took.
func (s *Samples) Time(do func() error) error {
	start := time.Now()
	err := do()
	*s = append(*s, time.Since(start).Seconds()*1000)
	return err
}

// Percentile returns the sample that p per cent of the others are below. There must be one.
func (s Samples) Percentile(p int) float64 {
	return slices.Sorted(slices.Values(s))[min(len(s)*p/100, len(s)-1)]
}

// Median is the 50th percentile.
func (s Samples) Median() float64 { return s.Percentile(50) }

// Seconds is the sum.
func (s Samples) Seconds() (sum float64) {
	for _, ms := range s {
		sum += ms / 1000
	}
	return sum
}

func (s Samples) String() string {
	return fmt.Sprintf("median %.2f ms, p99 %.2f ms of %d", s.Median(), s.Percentile(99), len(s))
}

// Against shows a figure with its upper limit, and whether it keeps to it.
func Against(figure, limit float64, unit string) string {
	verdict := "met"
	if figure > limit {
		verdict = "MISSED"
	}
	return fmt.Sprintf("%.2f%s (at most %.2f%s: %s)", figure, unit, limit, unit, verdict)
}
