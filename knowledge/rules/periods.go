package rules

import (
	"slices"
	"time"

	"github.com/stemma-memory/stemma/internal/text"
)

const (
	// pastYears is how many earlier years a date without one may be in.
	pastYears = 7
	// maxPeriods bounds the work that a query full of dates causes.
	maxPeriods = 32
)

// Span is the time from From until just before To.
type Span struct{ From, To time.Time }

func days(from time.Time, n int) Span { return Span{from, from.AddDate(0, 0, n)} }

// Periods returns the times that a search query names, in the time zone of now.
// A date without a year has the year that the query gives elsewhere, or else each recent one.
func (r *Rules) Periods(query string, now time.Time) (spans []Span) {
	p := tokenize(text.Simplified(query))
	newest, oldest := now.Year(), now.Year()-pastYears
	if i := slices.IndexFunc(p, func(t token) bool { y := digits(t.raw); return y >= 1900 && y < 2100 }); i >= 0 {
		newest, oldest = digits(p[i].raw), digits(p[i].raw)
	}
	for year := newest; year >= oldest; year-- {
		x := sentence{rules: r, observed: now, year: year}
		x.passage = p
		for _, span := range x.spans() {
			if len(spans) < maxPeriods && !slices.Contains(spans, span) {
				spans = append(spans, span)
			}
		}
		if !slices.ContainsFunc(p, namesMonth) {
			break
		}
	}
	return spans
}

func namesMonth(t token) bool { return t.raw == "月" || months[t.fold] != 0 }

// TimesIn returns the times that a text tells of, as seen from when it was observed.
func (r *Rules) TimesIn(content string, observed time.Time) []Span {
	x := sentence{rules: r, observed: observed, year: observed.Year()}
	x.passage = tokenize(text.Simplified(content))
	return x.spans()
}

// Period returns the time from the start of the first date that a text names to
// the end of the last. It is for search queries, so questions count.
func (r *Rules) Period(content string, now time.Time) (from, to time.Time, found bool) {
	x := sentence{rules: r, observed: now}
	x.passage = tokenize(content)
	for i := 0; i < len(x.passage); {
		end, iso := x.date(i)
		i = max(end, i+1)
		for _, span := range spansOf(time.UTC, iso) {
			if !found || span.From.Before(from) {
				from = span.From
			}
			if !found || span.To.After(to) {
				to = span.To
			}
			found = true
		}
	}
	return from, to, found
}

// spansOf returns the day, month or year that each name stands for, if any.
func spansOf(zone *time.Location, names ...string) (spans []Span) {
	for _, iso := range names {
		from, err := time.ParseInLocation(time.DateOnly[:min(len(iso), len(time.DateOnly))], iso, zone)
		switch {
		case iso == "" || err != nil:
		case len(iso) == len("2006"):
			spans = append(spans, Span{from, from.AddDate(1, 0, 0)})
		case len(iso) == len("2006-01"):
			spans = append(spans, Span{from, from.AddDate(0, 1, 0)})
		default:
			spans = append(spans, days(from, 1))
		}
	}
	return spans
}

func (x *sentence) spans() (all []Span) {
	for i := 0; i < len(x.passage) && len(all) < maxPeriods; {
		end, spans := x.period(i)
		if len(spans) == 1 && x.opensRange(i, end) {
			if after, until := x.rangeEnd(end+1, spans[0]); until.After(spans[0].To) {
				end, spans[0].To = after, until
			}
		}
		all, i = append(all, spans...), max(end, i+1)
	}
	return all
}

func (x *sentence) opensRange(start, end int) bool {
	link := x.at(end).fold
	return slices.Contains([]string{"to", "until", "through", "-", "–", "~", "至", "到"}, link) || link == "and" && x.at(start-1).fold == "between"
}

// rangeEnd reads a range's second date, which may be only a day, as in 5月1日至3日.
func (x *sentence) rangeEnd(i int, first Span) (end int, until time.Time) {
	if i >= len(x.passage) {
		return i, until
	}
	if end, spans := x.period(i); len(spans) == 1 {
		return end, spans[0].To
	}
	if end, d := x.counted(i, "日", "号"); d > 0 && d <= 31 {
		return end, first.From.AddDate(0, 0, d+1-first.From.Day())
	}
	return i, until
}

// period reads the time at i. It is less strict than date, which makes entities: a
// wrong period only favours some memories, so a date that can be read two ways gives both.
func (x *sentence) period(i int) (end int, spans []Span) {
	zone := x.observed.Location()
	if end, names := x.dayAndMonth(i); end > i {
		return end, spansOf(zone, names...)
	}
	end, iso := x.date(i)
	if iso == "" {
		if after, span := x.week(i); after > i {
			return after, []Span{span}
		}
	}
	if end == i && x.bareMonth(i) {
		end, iso = i+1, isoMonth(x.impliedYear(), months[x.at(i).fold])
	}
	if spans = spansOf(zone, iso); len(iso) == len("2006-01") {
		end, spans[0] = x.partOfMonth(i, end, spans[0])
	}
	return end, spans
}

// dayAndMonth reads 04.01.2024 with the day first, and 04/01/2024 both ways.
func (x *sentence) dayAndMonth(i int) (end int, names []string) {
	a, b, year, mark := digits(x.at(i).raw), digits(x.at(i+2).raw), digits(x.at(i+4).raw), x.at(i+1).raw
	switch {
	case a < 1 || a > 12 || b < 1 || b > 12 || a == b || year < 1900 || mark != x.at(i+3).raw:
		return i, nil
	case mark == ".":
		return i + 5, []string{isoDay(year, b, a)}
	case mark == "/" || mark == "-":
		return i + 5, []string{isoDay(year, a, b), isoDay(year, b, a)}
	}
	return i, nil
}

// bareMonth reports whether a month stands at i without a day or a year. The word before it tells May from may.
func (x *sentence) bareMonth(i int) bool {
	name := x.at(i).fold
	if m := months[name]; m == 0 || len(name) != len(time.Month(m).String()) || x.at(i+1).raw == "'" {
		return false
	}
	before := x.at(i - 1).fold
	return slices.Contains([]string{"in", "during", "since", "last", "early", "mid", "late"}, before) ||
		x.at(i).capital() && slices.Contains([]string{"of", "from", "to", "until", "between", "and", "-"}, before) && name != "may"
}

// monthParts gives the first and the last day of each. One that is not positive counts from the end.
var monthParts = func() (parts trie[[2]int]) {
	for within, phrases := range map[[2]int][]string{
		{1, 10}:  {"early", "beginning of", "start of", "上旬", "初"},
		{11, 20}: {"mid", "mid-", "middle of", "中旬"},
		{21, 0}:  {"late", "end of", "下旬", "底", "末"},
		{1, 7}:   {"first week of", "first weekend of", "第一周"},
		{8, 14}:  {"second week of", "second weekend of", "第二周"},
		{15, 21}: {"third week of", "third weekend of", "第三周"},
		{-6, 0}:  {"last week of", "last weekend of", "最后一周"},
		{1, 15}:  {"first half of", "上半月"},
		{16, 0}:  {"second half of", "下半月"},
	} {
		for _, phrase := range phrases {
			parts.add(phrase, within)
		}
	}
	return parts
}()

// partOfMonth narrows the month between two tokens by the words before or after it.
func (x *sentence) partOfMonth(start, end int, month Span) (int, Span) {
	after, parts := monthParts.match(x.passage, end)
	if x.at(end).kind != glyph {
		after, parts = end, nil
	}
	for i := max(0, start-3); i < start && parts == nil; i++ {
		if reach, found := monthParts.match(x.passage, i); reach == start && x.at(i).kind == word {
			parts = found
		}
	}
	if parts == nil {
		return end, month
	}
	day := func(n int) time.Time {
		if n > 0 {
			return month.From.AddDate(0, 0, n-1)
		}
		return month.To.AddDate(0, 0, n-1)
	}
	return after, Span{day(parts[0][0]), day(parts[0][1]).AddDate(0, 0, 1)}
}

// weekParts gives the first day of each, counted from this week's Monday, and its length.
var weekParts = func() (parts trie[[2]int]) {
	for within, phrases := range map[[2]int][]string{
		{0, 7}:   {"this week", "本周", "这周", "这星期", "这个星期"},
		{-7, 7}:  {"last week", "上周", "上星期", "上个星期"},
		{-14, 7}: {"week before last", "上上周"},
		{7, 7}:   {"next week", "下周", "下星期", "下个星期"},
		{5, 2}:   {"this weekend", "本周末", "这周末", "这个周末"},
		{-2, 2}:  {"last weekend", "past weekend", "上周末", "上个周末"},
	} {
		for _, phrase := range phrases {
			parts.add(phrase, within)
		}
	}
	return parts
}()

// week reads a week, a weekend, or a weekday on its own, which is the latest of its name.
func (x *sentence) week(i int) (int, Span) {
	y, m, d := x.observed.Date()
	today := (int(x.observed.Weekday()) + 6) % 7
	monday := time.Date(y, m, d-today, 0, 0, 0, 0, x.observed.Location())
	if end, parts := weekParts.match(x.passage, i); parts != nil && x.at(end).fold != "of" && x.at(i-1).fold != "the" {
		return end, days(monday.AddDate(0, 0, parts[0][0]), parts[0][1])
	}
	name := i + 1
	if x.at(i).raw == "星" && x.at(name).raw == "期" {
		name++
	} else if x.at(i).fold != "on" && x.at(i).raw != "周" {
		return i, Span{}
	}
	weekday, ok := weekdays[x.at(name).fold]
	// In "on Friday, 5 May" and 每周五 the weekday names no day of its own.
	dated := x.at(name+1).number() || months[x.at(name+1).fold] != 0 || x.at(name+1).raw == "," && (x.at(name+2).number() || months[x.at(name+2).fold] != 0)
	if !ok || dated && x.at(i).kind == word || x.at(i-1).raw == "每" || x.at(i-1).raw == "一" {
		return i, Span{}
	}
	return name + 1, days(monday.AddDate(0, 0, today-(today-weekday+7)%7), 1)
}
