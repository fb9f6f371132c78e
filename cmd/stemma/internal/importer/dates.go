package importer

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/stemma-memory/stemma/internal/text"
)

// DateOrder says how to read a date such as 01/02/03.
type DateOrder string

// The orders.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
	YearFirst  DateOrder = "ymd"
)

// dateReader reads the dates of one file, which must all have one order.
type dateReader struct {
	// order is the one that was given, and shown the one that a date such as 25/12/2024 has shown.
	order, shown DateOrder
	// guessed is the error for the first date that could be read both ways.
	guessed error
	// zone is that of times which name none. It is nil for UTC.
	zone *time.Location
}

// The patterns match folded text.
var (
	clockPattern = regexp.MustCompile(
		`(?:t|,? +(?:at )?|^)(上午|下午)? ?(\d{1,2}):(\d\d)(?::(\d\d)([.,]\d{1,9})?)? ?(?:([ap])\.?m\.?)? ?(z|(?:utc|gmt)?(?: ?[+-]\d\d(?::?\d\d)?)?)$`)
	compactPattern = regexp.MustCompile(`^(\d{8})t(\d\d)(\d\d)(\d\d)`)
	numericDate    = regexp.MustCompile(`^(\d{1,4})([-/.年]) ?(\d{1,2})[-/.月] ?(\d{1,4})[日.]?$`)
	dateNoise      = regexp.MustCompile(`^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(\d)(?:st|nd|rd|th)\b|(sep)t\b|\bof\b|[-/.,]`)
	serialPattern  = regexp.MustCompile(`^[2-7]\d{4}([.,]\d+)?$`)
	unixPattern    = regexp.MustCompile(`^(\d{10})(?:(\d{3})|\.(\d{1,9}))?$`)

	namedLayouts = []string{
		"20060102", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2006 Jan 2", "2 Jan 06", "2Jan2006",
	}
	spreadsheetEpoch = time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
)

// read also reports whether the value has a time of day but no zone.
func (d *dateReader) read(at place, value string) (when time.Time, zoneless bool, err error) {
	zone := cmp.Or(d.zone, time.UTC)
	if when, err := text.ParseTimeIn("", value, zone); err == nil {
		return when, false, nil
	}
	s := strings.Join(strings.Fields(text.Fold(value)), " ")
	if parts := unixPattern.FindStringSubmatch(s); parts != nil {
		return time.Unix(int64(atoi(parts[1])), nanoseconds(parts[2]+parts[3])).In(zone), false, nil
	}
	if serialPattern.MatchString(s) {
		days, _ := strconv.ParseFloat(strings.Replace(s, ",", ".", 1), 64) // The pattern allows only numbers.
		reading := spreadsheetEpoch.Add(time.Duration(days * float64(24*time.Hour))).Round(time.Second)
		return text.OnClocksOf(zone, reading), days != float64(int(days)), nil
	}

	s = strings.Replace(compactPattern.ReplaceAllString(s, "${1}t$2:$3:$4"), "日", "日 ", 1)
	clock := clockPattern.FindStringSubmatch(s)
	if clock != nil {
		s = strings.TrimSuffix(s, clock[0])
	}
	when, ok, err := d.day(at, value, strings.TrimSpace(s))
	if ok && clock != nil {
		when, ok = withClock(when, clock)
		zoneless = clock[7] == "" && !when.Equal(when.Truncate(24*time.Hour))
	}
	if clock == nil || clock[7] == "" {
		when = text.OnClocksOf(zone, when)
	}
	if !ok && err == nil {
		err = fmt.Errorf("%q is not a date that can be read; write it as 2024-12-31 or 2024-12-31T09:30:00+08:00", value)
	}
	return when, zoneless, err
}

func (d *dateReader) day(at place, value, s string) (day time.Time, ok bool, err error) {
	parts := numericDate.FindStringSubmatch(s)
	if parts == nil {
		s = strings.Join(strings.Fields(dateNoise.ReplaceAllString(s, "$1$2 ")), " ")
		for _, layout := range namedLayouts {
			if day, err := time.Parse(layout, s); err == nil {
				return day, true, nil
			}
		}
		return day, false, nil
	}

	first, separator, second, third := parts[1], parts[2], parts[3], parts[4]
	readings := map[DateOrder][3]string{YearFirst: {first, second, third}, DayFirst: {third, second, first}, MonthFirst: {third, first, second}}
	ambiguous := fmt.Errorf("%q can be read in more than one way; give --date-order dmy, mdy or ymd", value)
	order := d.order
	switch a, b := atoi(first), atoi(second); {
	case len(first) == 4 || separator == "年":
		order = YearFirst
	case order != "":
	case separator == "." && b <= 12:
		order = DayFirst // No locale writes the month first with dots.
	case separator == "-" && len(third) < 4:
		return day, false, ambiguous
	case a > 12 || b > 12:
		order = DayFirst
		if b > 12 {
			order = MonthFirst
		}
		d.shown = cmp.Or(d.shown, order)
		if d.shown != order {
			return day, false, fmt.Errorf("%q has day and month in another order than the dates before it; write them all one way", value)
		}
	default:
		order = DayFirst
		if a != b {
			d.guessed = cmp.Or(d.guessed, at.errorf("observed_at: %w", ambiguous))
		}
	}
	date, layout := readings[order], "2006 1 2"
	if len(date[0]) == 2 {
		layout = "06 1 2"
	}
	day, err = time.Parse(layout, strings.Join(date[:], " "))
	return day, err == nil, nil
}

// withClock adds a match of clockPattern to a day.
func withClock(day time.Time, clock []string) (when time.Time, ok bool) {
	hour, minute, second := atoi(clock[2]), atoi(clock[3]), atoi(clock[4])
	if half := clock[1] + clock[6]; half != "" && hour <= 12 {
		if hour %= 12; half == "p" || half == "下午" {
			hour += 12
		}
	}
	zone := time.UTC
	if offset := strings.ReplaceAll(strings.TrimLeft(clock[7], "zutcgm "), ":", ""); offset != "" {
		t, err := time.Parse("-0700", (offset + "00")[:5])
		_, seconds := t.Zone()
		if err != nil || max(seconds, -seconds) >= 24*60*60 {
			return when, false
		}
		zone = time.FixedZone("", seconds)
	}
	fraction := nanoseconds(strings.TrimLeft(clock[5], ".,"))
	return time.Date(day.Year(), day.Month(), day.Day(), hour, minute, second, int(fraction), zone), hour < 24 && minute < 60 && second < 60
}

// atoi reads digits that a pattern has matched, and "" as 0.
func atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func nanoseconds(decimals string) int64 { return int64(atoi((decimals + "000000000")[:9])) }
