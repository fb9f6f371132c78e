package chat

import (
	"regexp"
	"time"
)

// maxPlanYears is how far ahead a plan may end.
const maxPlanYears = 10

// isoDay finds a day also where a model has put a weekday or a time beside it.
var isoDay = regexp.MustCompile(`\d{4}-\d\d-\d\d`)

// planDays reads the days of a plan, which must not be over when it is told. until is exclusive.
func planDays(p proposal, at time.Time) (when, until time.Time, ok bool) {
	when, err := time.ParseInLocation(time.DateOnly, isoDay.FindString(p.FirstDay), at.Location())
	last := when
	if err == nil && p.LastDay != "" {
		last, err = time.ParseInLocation(time.DateOnly, isoDay.FindString(p.LastDay), at.Location())
	}
	until = last.AddDate(0, 0, 1)
	if err != nil || last.Before(when) || !until.After(at) || when.Before(at.AddDate(-1, 0, 0)) || last.After(at.AddDate(maxPlanYears, 0, 0)) {
		return time.Time{}, time.Time{}, false
	}
	return when, until, true
}
