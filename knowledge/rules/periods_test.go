package rules

import (
	"strings"
	"testing"
	"time"
)

func showSpans(spans []Span) string {
	var shown []string
	for _, span := range spans {
		shown = append(shown, span.From.Format("060102")+"-"+span.To.AddDate(0, 0, -1).Format("060102"))
	}
	return strings.Join(shown, " ")
}

// It is Thursday in Shanghai, and still Wednesday in UTC.
var thursday = time.Date(2026, 7, 9, 1, 0, 0, 0, time.FixedZone("", 8*3600))

func TestPeriods(t *testing.T) {
	for query, want := range map[string]string{
		"What was lunch yesterday?":                 "260708-260708",
		"昨天午饭吃了什么":                                  "260708-260708",
		"上個月做了什麼":                                   "260601-260630",
		"what happened last week":                   "260629-260705",
		"上周末去哪了":                                    "260704-260705",
		"上周五":                                       "260703-260703",
		"the meeting on Monday":                     "260706-260706",
		"周五的会":                                      "260703-260703",
		"on Friday, 5 May 2023":                     "230505-230505",
		"the last week of October 2023":             "231025-231031",
		"in mid-May 2024":                           "240511-240520",
		"2025年2月下旬":                                 "250221-250228",
		"between August 11 and August 15, 2023":     "230811-230815",
		"2025年5月1日至3日":                              "250501-250503",
		"in June and in August 2023":                "230601-230630 230801-230831",
		"on 04.01.2024":                             "240104-240104",
		"on 04/01/2024":                             "240401-240401 240104-240104",
		"where was she in March?":                   "260301-260331 250301-250331 240301-240331 230301-230331 220301-220331 210301-210331 200301-200331 190301-190331",
		"2月29日":                                     "240229-240229 200229-200229",
		"I may march in, 每周五, in May's house, v1.2": "",
	} {
		if got := showSpans(Default().Periods(query, thursday)); got != want {
			t.Errorf("%s: got %q, want %q", query, got, want)
		}
	}
	if from := Default().Periods("today", thursday)[0].From; !from.Equal(thursday.Add(-time.Hour)) {
		t.Errorf("today starts at %v", from)
	}
}

func TestTimesIn(t *testing.T) {
	if got := showSpans(Default().TimesIn("I ran last Friday, and in March", thursday)); got != "260703-260703 260301-260331" {
		t.Errorf("got %q", got)
	}
}
