package rules

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

var months, weekdays = func() (map[string]int, map[string]int) {
	months, weekdays := map[string]int{"sept": 9}, map[string]int{}
	for m := time.January; m <= time.December; m++ {
		name := strings.ToLower(m.String())
		months[name], months[name[:3]] = int(m), int(m)
	}
	for d, numeral := range strings.Split("一二三四五六日", "") {
		weekdays[strings.ToLower(time.Weekday((d+1)%7).String())], weekdays[numeral] = d, d
	}
	weekdays["天"] = 6
	return months, weekdays
}()

var numerals = map[string]int{
	"〇": 0, "零": 0, "一": 1, "二": 2, "两": 2, "三": 3, "四": 4, "五": 5, "六": 6, "七": 7, "八": 8, "九": 9,
}

var counts = map[string]int{
	"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10,
}

var units = map[string]string{
	"day": "days", "days": "days", "天": "days", "week": "weeks", "weeks": "weeks", "周": "weeks",
	"month": "months", "months": "months", "月": "months", "year": "years", "years": "years", "年": "years",
}

// date reads a date at i. It gives an end beyond i and no name for one that is
// ambiguous or impossible, so that no part of it is read as another.
func (x *sentence) date(i int) (end int, iso string) {
	for _, read := range []func(int) (int, string){x.numericDate, x.chineseDate, x.englishDate, x.weekday, x.ago, x.relativeDate} {
		if end, iso := read(i); end > i {
			return end, iso
		}
	}
	return i, ""
}

// isBirthday reports whether the date between two tokens is a birthday without a year, which is no one day.
func (x *sentence) isBirthday(start, end int) bool {
	p := x.passage
	hasYear := slices.ContainsFunc(p[start:end], func(t token) bool { return t.raw == "年" || digits(t.raw) >= 1000 })
	if hasYear || !slices.ContainsFunc(p[start:end], namesMonth) {
		return false
	}
	for _, step := range []int{-1, 1} {
		i := start - 1
		if step > 0 {
			i = end
		}
		for n := 0; n < maxBirthdayLinks && birthdayLinks[p.at(i).fold]; n++ {
			i += step
		}
		if step < 0 && p.at(i).kind == glyph {
			i--
		}
		word := p.at(i).fold
		if pair := word + p.at(i+1).fold; pair == "生日" || pair == "出生" || pair == "生于" || word == "birthday" || word == "bday" || word == "born" {
			return p.at(i+1).fold != "party"
		}
	}
	return false
}

const maxBirthdayLinks = 5

// birthdayLinks may stand between a birthday and its date.
var birthdayLinks = map[string]bool{
	"is": true, "was": true, "'": true, "s": true, "falls": true, "on": true, "the": true, "my": true, "her": true, "his": true, ":": true,
	"是": true, "在": true, "为": true, "我": true, "他": true, "她": true, "的": true,
}

func isoDay(y, m, d int) string {
	t := time.Date(y, time.Month(m), d, 0, 0, 0, 0, time.UTC)
	if y < 1000 || y > 2999 || t.Day() != d || int(t.Month()) != m {
		return ""
	}
	return t.Format(time.DateOnly)
}

func isoMonth(y, m int) string { return strings.TrimSuffix(isoDay(y, m, 1), "-01") }

func isoYear(y int) string { return strings.TrimSuffix(isoMonth(y, 1), "-01") }

// digits reads a number of up to four digits, or gives -1.
func digits(s string) int {
	if n, err := strconv.Atoi(s); err == nil && len(s) <= 4 {
		return n
	}
	return -1
}

// number reads 12, 十二 or 二〇二六 at i, or gives i and -1.
func (p passage) number(i int) (end, n int) {
	if p.at(i).number() {
		return i + 1, digits(p[i].raw)
	}
	tens := 0
	for end = i; end < i+4; end++ {
		if d, ok := numerals[p.at(end).raw]; ok {
			n = n*10 + d
		} else if p.at(end).raw == "十" {
			tens, n = max(n, 1)*10, 0
		} else {
			break
		}
	}
	if end == i {
		return i, -1
	}
	return end, tens + n
}

// counted reads a number followed by one of the given units, or gives i and -1.
func (p passage) counted(i int, units ...string) (end, n int) {
	if end, n := p.number(i); n >= 0 && slices.Contains(units, p.at(end).raw) {
		return end + 1, n
	}
	return i, -1
}

func (x *sentence) numericDate(i int) (int, string) {
	p := x.passage
	joins := func(j int) bool {
		s := p.at(j).raw
		return (s == "-" || s == "/" || s == ".") && p.glued(j) && p.glued(j+1) && p[j+1].kind == word
	}
	if !p[i].number() || !joins(i+1) || joins(i-1) && p[i-2].kind == word {
		return i, ""
	}
	a, b := digits(p[i].raw), digits(p[i+2].raw)
	if !joins(i+3) || p[i+3].raw != p[i+1].raw {
		if p[i+1].raw != "." && len(p[i+2].raw) == 2 && isoMonth(a, b) != "" {
			return i + 3, isoMonth(a, b)
		}
		return i, ""
	}
	third, _, timed := strings.Cut(p[i+4].raw, "T")
	switch c := digits(third); {
	case c < 0 || b < 0:
		return i, ""
	case joins(i+5) && !timed:
		return i + 5, ""
	case a >= 1000:
		return i + 5, isoDay(a, b, c)
	case a > 12 || a == b:
		return i + 5, isoDay(c, b, a)
	case b > 12:
		return i + 5, isoDay(c, a, b)
	}
	return i + 5, ""
}

func (x *sentence) chineseDate(i int) (int, string) {
	p := x.passage
	if _, n := p.number(i - 1); n >= 0 && p.glued(i) {
		return i, ""
	}
	end, y := p.counted(i, "年")
	written := y >= 0
	if written && y < 1000 {
		if after, m := p.counted(end, "月"); m > 0 {
			after, _ = p.counted(after, "日", "号")
			return after, ""
		}
		return i, ""
	}
	if written && (p.at(end).raw == "代" || p.at(end).raw == "前" || p.at(i-1).raw == "前") {
		return end, ""
	}
	if after, offsets := x.rules.dates.match(p, i); offsets != nil && last(offsets).unit == "years" && !x.observed.IsZero() {
		end, y = after, x.observed.Year()+last(offsets).count
	}
	end, m := p.counted(end, "月")
	if m < 0 {
		if written {
			x.year = y
			return end, isoYear(y)
		}
		return i, ""
	}
	end, d := p.counted(end, "日", "号")
	if y < 0 {
		if d < 0 && x.year == 0 || p.at(i-1).raw == "年" || p.at(i-1).raw == "历" {
			return end, ""
		}
		y = x.impliedYear()
	}
	if x.year = y; d < 0 {
		return end, isoMonth(y, m)
	}
	return end, isoDay(y, m, d)
}

// impliedYear is the year of a date without one: the sentence's last, else the observation's.
func (x *sentence) impliedYear() int {
	if x.year != 0 {
		return x.year
	}
	return x.observed.Year()
}

func dayOfMonth(t token) int {
	s := t.fold
	for _, suffix := range []string{"st", "nd", "rd", "th"} {
		s = strings.TrimSuffix(s, suffix)
	}
	if t.kind != word || len(s) > 2 {
		return -1
	}
	return digits(s)
}

func (x *sentence) englishDate(i int) (int, string) {
	p, j := x.passage, i
	optional := func(s string) {
		if p.at(j).fold == s {
			j++
		}
	}
	d := dayOfMonth(p[i])
	if d > 0 {
		j++
		optional("of")
	}
	m := months[p.at(j).fold]
	if m == 0 || !p[j].capital() {
		if y, before := digits(p[i].raw), p.at(i-1).fold; y >= 1900 && y < 2100 && (before == "in" || before == "since") && x.closes(i+1) {
			x.year = y
			return i + 1, isoYear(y)
		}
		return i, ""
	}
	j++
	end := j
	optional(".")
	if d <= 0 {
		if d = dayOfMonth(p.at(j)); d > 0 {
			j++
			end = j
		}
	}
	optional(",")
	y := digits(p.at(j).raw)
	switch {
	case y >= 1000 && d > 0:
		x.year = y
		return j + 1, isoDay(y, m, d)
	case y >= 1000:
		x.year = y
		return j + 1, isoMonth(y, m)
	case d > 0:
		return end, isoDay(x.impliedYear(), m, d)
	}
	return i, ""
}

// weekday reads "last Friday", the latest before the observation, and 上周五, that of the week before.
func (x *sentence) weekday(i int) (int, string) {
	p := x.passage
	today := (int(x.observed.Weekday()) + 6) % 7
	if d, ok := weekdays[p.at(i+1).fold]; ok && p[i].fold == "last" {
		return i + 2, x.shift(offset{"days", -((today-d+6)%7 + 1)})
	}
	weeks, ok := map[string]int{"上": -1, "本": 0, "这": 0, "下": 1}[p[i].raw]
	if !ok {
		return i, ""
	}
	j := i + 1
	if p.at(j).raw == "个" {
		j++
	}
	if p.at(j).raw == "星" && p.at(j+1).raw == "期" {
		j++
	} else if p.at(j).raw != "周" {
		return i, ""
	}
	d, ok := weekdays[p.at(j+1).raw]
	if !ok || p.at(i-1).raw == p[i].raw || strings.Contains("直共起些", p.at(j+2).raw) && j+2 < len(p) {
		return i, ""
	}
	return j + 2, x.shift(offset{"days", weeks*7 + d - today})
}

// ago reads "three days ago" and 三天前.
func (x *sentence) ago(i int) (int, string) {
	p := x.passage
	j, n := p.number(i)
	if count, ok := counts[p[i].fold]; ok {
		j, n = i+1, count
	}
	if p.at(j).raw == "个" {
		j++
	}
	unit := units[p.at(j).fold]
	if after := p.at(j + 1).fold; n <= 0 || n > 366 || unit == "" || after != "ago" && after != "前" {
		return i, ""
	}
	if before := p.at(i - 1); before.kind == sign && p.glued(i) && p.at(i-2).kind == word && before.raw != "," || before.fold == "half" {
		return j + 2, "" // a range or a fraction
	}
	if unit == "weeks" {
		unit, n = "days", n*7
	}
	return j + 2, x.shift(offset{unit, -n})
}

func (x *sentence) relativeDate(i int) (int, string) {
	end, offsets := x.rules.dates.match(x.passage, i)
	if offsets == nil {
		return i, ""
	}
	if before := x.at(i - 1).fold; before == "the" && x.at(i).fold != "day" {
		return end, "" // "the last year" is a span
	}
	return end, x.shift(last(offsets))
}

func (x *sentence) shift(o offset) string {
	y, m, d := x.observed.Date()
	switch o.unit {
	case "years":
		return isoYear(y + o.count)
	case "months":
		y, m, _ = time.Date(y, m+time.Month(o.count), 1, 0, 0, 0, 0, time.UTC).Date()
		return isoMonth(y, int(m))
	}
	y, m, d = time.Date(y, m, d+o.count, 0, 0, 0, 0, time.UTC).Date()
	return isoDay(y, int(m), d)
}
