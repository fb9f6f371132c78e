package facts

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/stemma-memory/stemma/knowledge/rules"
)

// weekdays counts from Monday.
var weekdays = map[string]int{
	"monday": 0, "tuesday": 1, "wednesday": 2, "thursday": 3, "friday": 4, "saturday": 5, "sunday": 6,
	"一": 0, "二": 1, "三": 2, "四": 3, "五": 4, "六": 5, "日": 6, "天": 6,
}

var counts = map[string]int{
	"a": 1, "couple": 2, "few": 3, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10,
	"一": 1, "两": 2, "三": 3, "四": 4, "五": 5, "六": 6, "七": 7, "八": 8, "九": 9, "十": 10,
}

var daysAhead = map[string]int{
	"this morning": 0, "this afternoon": 0, "this evening": 0, "今 晚": 0, "明 早": 1, "明 晚": 1, "tomorrow": 1,
	"the day after tomorrow": 2, "后 天": 2, "大 后 天": 3,
}

var hasYear = regexp.MustCompile(`\d{4}`)

// daysOf returns the days that a plan's date names, as seen from when it was said. They are zero if they are past or unclear.
func daysOf(tokens []token, typed string, at time.Time) (from, until time.Time) {
	if at.IsZero() {
		return from, until
	}
	var words []string
	for _, t := range tokens {
		words = append(words, t.word)
	}
	today := time.Date(at.Year(), at.Month(), at.Day(), 0, 0, 0, 0, at.Location())
	if offset, length := relativeDays(words, (int(at.Weekday())+6)%7); length > 0 {
		from, until = today.AddDate(0, 0, offset), today.AddDate(0, 0, offset+length)
	} else if last := words[len(words)-1]; (last == "号" || last == "日") && !slices.Contains(words, "月") {
		from, until = dayOfMonth(typed, today)
	} else if spans := calendarDays(typed, at); len(spans) > 0 {
		from, until = spans[0].From, spans[0].To
		if !until.After(today) && !hasYear.MatchString(typed) {
			from, until = from.AddDate(1, 0, 0), until.AddDate(1, 0, 0)
		}
	}
	if !until.After(today) {
		return time.Time{}, time.Time{}
	}
	return from, until
}

// dayOfMonth reads 10号, which is in this month unless that is past.
func dayOfMonth(typed string, today time.Time) (from, until time.Time) {
	for months := range 2 {
		month := time.Date(today.Year(), today.Month()+time.Month(months), 1, 0, 0, 0, 0, today.Location())
		if spans := calendarDays(month.Format("2006年1月")+typed, today); len(spans) == 1 && spans[0].To.After(today) {
			return spans[0].From, spans[0].To
		}
	}
	return from, until
}

// relativeDays reads the dates that package rules takes for past ones, or not at all. The length is 0 for any other.
func relativeDays(words []string, today int) (offset, length int) {
	has := func(any ...string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return slices.Contains(any, w) })
	}
	if n, ok := daysAhead[strings.Join(words, " ")]; ok {
		return n, 1
	}
	weeks := strings.Count(strings.Join(words, ""), "下")
	if has("next") {
		weeks = 1
	}
	if has("weekend", "末") {
		return weeks*7 + 5 - today, 2
	}
	last := words[len(words)-1]
	if day, ok := weekdays[last]; ok && (len(last) > 3 || has("周", "期", "拜")) {
		if weeks > 0 || has("这", "本") {
			return weeks*7 + day - today, 1
		}
		return (day - today + 7) % 7, 1
	}
	if words[0] == "in" || last == "后" {
		for _, w := range slices.Backward(words) {
			n, err := strconv.Atoi(w)
			if err != nil {
				n = counts[w]
			}
			switch {
			case n > 0 && has("day", "days", "天"):
				return n, 1
			case n > 0 && has("week", "weeks", "周", "期"):
				return n*7 - today, 7
			case n > 0 && has("month", "months", "月"):
				return n*30 - 15, 31
			}
		}
	}
	if weeks > 0 && has("周", "期", "拜") {
		return weeks*7 - today, 7
	}
	return 0, 0
}

// calendarDays reads a date in any case or width. Package rules knows a month by its capital.
func calendarDays(typed string, at time.Time) []rules.Span {
	words := strings.Fields(fold(typed))
	for i, w := range words {
		if w[0] >= 'a' && w[0] <= 'z' {
			words[i] = strings.ToUpper(w[:1]) + w[1:]
		}
	}
	if len(words) == 2 && (words[0] == "Next" || words[0] == "This") {
		if _, err := time.Parse("January", words[1]); err == nil {
			words[0] = "In"
		}
	}
	return rules.Default().TimesIn(strings.Join(words, " "), at)
}

// birthdayOn words the day of "today is my birthday", without its year.
func birthdayOn(at time.Time, day string) string {
	switch {
	case at.IsZero():
		return ""
	case day == "today":
		return at.Format("January 2")
	case day == "今天":
		return at.Format("1月2日")
	}
	return day
}

// dayOfYear gives 05-12 for both "May 12" and 5月12日, and "" for what names no one day.
func dayOfYear(value string) string {
	leapYear := time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)
	spans := calendarDays(value, leapYear)
	if len(spans) != 1 || !spans[0].From.AddDate(0, 0, 1).Equal(spans[0].To) {
		return ""
	}
	return fmt.Sprintf("%02d-%02d", spans[0].From.Month(), spans[0].From.Day())
}
