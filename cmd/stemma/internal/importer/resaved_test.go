package importer

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
)

const byteOrderMark = "\ufeff"

var (
	utf16LE = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	utf16BE = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
)

func savedAs(e encoding.Encoding, prefix string) func(string) string {
	return func(s string) string { return must(e.NewEncoder().String(prefix + s)) }
}

func replacing(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }

func sameAs(t *testing.T, clean, resaved string, o Options) {
	t.Helper()
	if diff := cmp.Diff(bodies(t, planOf(t, clean, Options{})), bodies(t, planOf(t, resaved, o))); diff != "" {
		t.Error(diff)
	}
}

func TestResavedFilesReadAsCleanOnes(t *testing.T) {
	for name, resave := range map[string]func(string) string{
		"BOM":           func(s string) string { return byteOrderMark + s },
		"CRLF":          replacing("\n", "\r\n"),
		"CR":            replacing("\n", "\r"),
		"empty lines":   replacing("\n", "\n\n"),
		"no last LF":    strings.TrimSpace,
		"UTF-16LE":      savedAs(utf16LE, byteOrderMark),
		"UTF-16BE":      savedAs(utf16BE, byteOrderMark),
		"bare UTF-16LE": savedAs(utf16LE, ""),
		"GB18030":       savedAs(simplifiedchinese.GB18030, ""),
		"joined":        func(s string) string { return s + "\n" + byteOrderMark + s },
	} {
		for _, file := range []string{"facts.csv", "memories.jsonl", "memory.jsonl", "mem0.json"} {
			t.Run(name+"/"+file, func(t *testing.T) { sameAs(t, sample(file), resave(sample(file)), Options{}) })
		}
	}
}

func TestResavedTables(t *testing.T) {
	const clean = "text,confidence,observed_at,is_explicit,Team Name\nCafé at nine,0.85,2024-02-01,true,Ação\nTea,1,2024-03-25,false,B\n"
	for name, resaved := range map[string]string{
		"semicolons":    replacing(",", ";", "0.85", "0,85")(clean),
		"tabs":          replacing(",", "\t")(clean),
		"Markdown":      replacing(",", " | ", "Name\n", "Name\n---|:-:|--:|---|---\n")(clean),
		"Excel's hint":  "sep=;\n" + replacing(",", ";")(clean),
		"title":         "[Draft] The \"text\" of our notes, 2024\n,,,,\n" + clean,
		"title of text": "Text\n\n" + clean,
		"empty rows":    replacing("\n", "\n,,,,\n")(clean),
		"empty column":  replacing("\n", ",\n")(clean),
		"padding":       replacing(",", " , ")(clean),
		"case":          replacing("text", "TEXT", "observed_at", "Observed At", "is_explicit", "isExplicit", "Team Name", "TEAM_NAME", "true", "TRUE", "false", "No")(clean),
		"percent":       replacing("0.85", "85%")(clean),
		"day first":     replacing("2024-02-01", "01/02/2024", "2024-03-25", "25/03/2024")(clean),
		"month first":   replacing("2024-02-01", "2/1/24", "2024-03-25", "3/25/24")(clean),
		"Windows-1252":  savedAs(charmap.Windows1252, "")(clean),
	} {
		t.Run(name, func(t *testing.T) { sameAs(t, clean, resaved, Options{}) })
	}
	sameAs(t, "text,tags\na,\"tea, Ada's\"\n", "text,tags\na,\"['tea', \"\"Ada's\"\"]\"\n", Options{})
	sameAs(t, "text\nはい\n", savedAs(japanese.ShiftJIS, "")("text\nはい\n"), Options{Encoding: "shift_jis"})
}

func TestJSONLayoutDoesNotMatter(t *testing.T) {
	for _, file := range []string{"memories.jsonl", "memory.jsonl"} {
		clean := strings.TrimSpace(sample(file))
		var array bytes.Buffer
		if err := json.Indent(&array, []byte("["+strings.ReplaceAll(clean, "\n", ",")+"]"), "", "\t"); err != nil {
			t.Fatal(err)
		}
		sameAs(t, clean, array.String(), Options{})
		sameAs(t, clean, strings.ReplaceAll(clean, "\n", ""), Options{})
	}
}

func TestIDsIgnoreUnicodeNormalisation(t *testing.T) {
	const record = `{"text":"Zoë","claim":{"key":"Zoë","value":"Zoë"},"entities":[{"type":"person","name":"Zoë"}]}`
	if plan := planOf(t, record+strings.ReplaceAll(record, "ë", "e\u0308"), Options{}); plan.Memories != 1 {
		t.Errorf("got %d memories", plan.Memories)
	}
}

func TestATimeZoneIsForTimesWithoutAnOffset(t *testing.T) {
	lisbon, err := time.LoadLocation("Europe/Lisbon")
	if err != nil {
		t.Fatal(err)
	}
	for want, spellings := range map[string][]string{
		"2024-07-01T00:00:00+01:00": {"2024-07-01", "2024年7月1日", "45474", "1719788400"},
		"2024-07-01T12:00:00+01:00": {"2024-07-01 12:00", "2024-07-01T12:00:00", "45474.5"},
		"2024-02-01T12:00:00Z":      {"2024-02-01 12:00"},
		"2024-07-01T12:00:00Z":      {"2024-07-01T12:00:00Z", "2024-07-01 12:00 UTC"},
		"2024-07-01T12:00:00+08:00": {"2024-07-01 12:00 +08"},
	} {
		for _, spelling := range spellings {
			sameAs(t, "text,observed_at\na,"+want, "text,observed_at\na,"+spelling, Options{TimeZone: lisbon})
		}
	}
	if warnings := planOf(t, "text,observed_at\na,2024-07-01 12:00", Options{TimeZone: lisbon}).Warnings; len(warnings) > 0 {
		t.Errorf("got the warnings %v, want none", warnings)
	}
}

func TestDates(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2024-02-01T00:00:00Z": {
			"2024/2/1", "2024.02.01", "20240201", "2024年2月1日", "２０２４－０２－０１", "1.2.2024", "01/02/2024", "01-02-24", "1 Feb 2024",
			"01-FEB-24", "February 1st, 2024", "Thu, 01 Feb 2024 00:00:00 GMT", "45323", "1706745600", "1706745600000", "2024-02-01 12:00 AM",
		},
		"2024-02-01T15:04:00Z":        {"2024-02-01 15:04", "2024-02-01T15:04:00", "1/2/2024 3:04 PM", "2024年2月1日 下午3:04", "20240201T150400Z", "2024-02-01 15:04:00 UTC"},
		"2024-02-01T15:04:05.5+08:00": {"2024-02-01 15:04:05.500+08", "2024-02-01 15:04:05,5 +0800"},
		"":                            {"yesterday", "2024-02-30", "2024", "2024-02", "31/31/2024", "2024-02-01 25:00", "2024-02-01 10:00 PST", "10:00"},
	} {
		for _, spelling := range spellings {
			when, _, err := (&dateReader{order: DayFirst}).read("", spelling)
			if got := when.Format(time.RFC3339Nano); (err != nil) != (want == "") || err == nil && got != want {
				t.Errorf("%q: got %s, %v; want %q", spelling, got, err, want)
			}
		}
	}
	for order, want := range map[DateOrder]string{DayFirst: "2003-02-01", MonthFirst: "2003-01-02", YearFirst: "2001-02-03"} {
		sameAs(t, "text,observed_at\na,"+want, "text,observed_at\na,01/02/03", Options{DateOrder: order})
	}
}
