package ranking

import (
	"time"

	"github.com/stemma-memory/stemma/knowledge/rules"
)

const (
	// People tell of a day in the week after it, and the day before covers time zones.
	earliest, latest = 24 * time.Hour, 7 * 24 * time.Hour
	// nearby is the most that a memory gets for being from just outside a period.
	nearby = 0.6
)

// Around returns the time whose memories may tell of a period.
func Around(period rules.Span) rules.Span {
	return rules.Span{From: period.From.Add(-earliest), To: period.To.Add(latest)}
}

// period is 1 for a memory from a time that the query names, and fades around it.
func (f *field) period(e *entry) (value float64) {
	for _, p := range f.Periods {
		switch {
		case e.Observed.Before(p.From):
			value = max(value, nearby*(1-float64(p.From.Sub(e.Observed))/float64(earliest)))
		case e.Observed.Before(p.To):
			return 1
		default:
			value = max(value, nearby*(1-float64(e.Observed.Sub(p.To))/float64(latest)))
		}
	}
	return value
}
