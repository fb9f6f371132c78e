package rules

import "time"

// Period returns the time from the start of the first date that a text names to
// the end of the last. It is for search queries, so questions count.
func (r *Rules) Period(text string, now time.Time) (from, to time.Time, found bool) {
	x := sentence{rules: r, observed: now}
	x.passage = tokenize(text)
	for i := 0; i < len(x.passage); {
		end, iso := x.date(i)
		i = max(end, i+1)
		start, err := time.Parse(time.DateOnly[:min(len(iso), len(time.DateOnly))], iso)
		if iso == "" || err != nil {
			continue
		}
		finish := start.AddDate(0, 0, 1)
		switch len(iso) {
		case len("2006"):
			finish = start.AddDate(1, 0, 0)
		case len("2006-01"):
			finish = start.AddDate(0, 1, 0)
		}
		if !found || start.Before(from) {
			from = start
		}
		if !found || finish.After(to) {
			to = finish
		}
		found = true
	}
	return from, to, found
}
