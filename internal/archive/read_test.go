package archive

import (
	"bufio"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/stemma-memory/stemma/memory"
)

// longRecord has more of each list than one line takes.
func longRecord() *memory.Record {
	var seq int64
	next := func() memory.Moment {
		seq++
		return memory.Moment{Seq: seq, Time: time.Date(2026, 8, 1, 0, 0, 0, 0, time.UTC)}
	}
	r := memory.New("m", next())
	for i := range 2*listSize + 10 {
		r.Apply(memory.Write{Source: "s", Text: fmt.Sprint(i % 2), Parents: []memory.Ref{{Serial: int64(1e6 + i)}}}, memory.UserInput, next())
		r.Amend([]string{fmt.Sprint(i)}, nil, next())
	}
	for i := range 10 {
		r.Apply(memory.Write{Source: "s", Text: fmt.Sprint(strings.Repeat("x", 30<<10), i)}, memory.UserInput, next())
	}
	r.Parents = nil
	return r
}

func encode(line any) string {
	data, _ := json.Marshal(line) // A failure leaves a line out, which the tests notice.
	return string(data) + "\n"
}

func linesOf(r *memory.Record) (lines []string) {
	for line := range LinesOf(r, false) {
		lines = append(lines, encode(line))
	}
	return lines
}

func readRecords(lines []string, maxRecord int) (records []*Record, err error) {
	r := reader{
		body: bufio.NewReader(strings.NewReader(strings.Join(lines, ""))), format: Version, maxRecord: maxRecord,
		hold: func(int) error { return nil },
		do: func(l Line) error {
			if l.Record != nil {
				records = append(records, l.Record)
			}
			return nil
		},
	}
	return records, r.readAll()
}

func wantWhole(t *testing.T, lines []string, want *memory.Record) {
	t.Helper()
	records, err := readRecords(lines, MaxRecord)
	if err != nil || len(records) != 1 {
		t.Fatalf("got %d records and %v", len(records), err)
	}
	if diff := cmp.Diff(want, records[0].Restore(want.Serial, same), cmp.AllowUnexported(memory.Record{})); diff != "" {
		t.Errorf("%.2000s", diff)
	}
}

func TestPartsAreShortAndJoinUp(t *testing.T) {
	r := longRecord()
	lines := linesOf(r)
	for _, line := range lines {
		if len(line) > 2*partSize {
			t.Errorf("a line has %d bytes", len(line))
		}
	}
	wantWhole(t, lines, r)
	wantWhole(t, slices.Concat(lines[:3], []string{encode(Cancel{TypeCancel})}, lines), r)
}

func TestAMissingPartIsNoticed(t *testing.T) {
	lines := linesOf(longRecord())
	for i := range lines {
		if _, err := readRecords(slices.Delete(slices.Clone(lines), i, i+1), MaxRecord); err == nil {
			t.Errorf("nothing noticed that line %d is missing", i+1)
		}
	}
	if _, err := readRecords([]string{lines[0], encode(End{TypeEnd})}, MaxRecord); err == nil || !strings.HasPrefix(err.Error(), "line 2: parts:") {
		t.Errorf("a part without its record gave %v", err)
	}
}

func TestAnOversizedMemoryIsReadAsATrail(t *testing.T) {
	r := longRecord()
	records, err := readRecords(linesOf(r), 300<<10)
	if err != nil || !records[0].Oversized {
		t.Fatalf("got %v", err)
	}
	r.Bury()
	if diff := cmp.Diff(r.Statements, records[0].Restore(r.Serial, same).Statements); diff != "" {
		t.Errorf("%.2000s", diff)
	}
	if _, err := readRecords(linesOf(longRecord()), 10<<10); err == nil {
		t.Error("a trail beyond the limit was held")
	}
}

func TestALongLineOfFormatOneIsMigratedWhole(t *testing.T) {
	r := longRecord()
	line := encode(Record{
		Type: TypeMemory, Serial: r.Serial, ID: r.ID, Version: r.Version, UpdatedAt: r.UpdatedAt, TextSince: r.TextSince,
		Statements: r.Statements, Amendments: r.Amendments,
	})
	parts := 0
	if err := migrate(migrations[:], []byte(line), func([]byte) error { parts++; return nil }); err != nil || parts < 4 {
		t.Errorf("got %d lines and %v", parts, err)
	}
	wantWhole(t, []string{formatOne[0] + "\n", line}, r)
}

func TestMigrationsRunInOrder(t *testing.T) {
	appending := func(suffixes ...string) migration {
		return func(line []byte, next func([]byte) error) error {
			for _, suffix := range suffixes {
				if err := next([]byte(string(line) + suffix)); err != nil {
					return err
				}
			}
			return nil
		}
	}
	var got []string
	err := migrate([]migration{appending("a", "b"), appending("c")}, []byte("-"), func(line []byte) error {
		got = append(got, string(line))
		return nil
	})
	if err != nil || !slices.Equal(got, []string{"-ac", "-bc"}) {
		t.Errorf("got %q and %v", got, err)
	}
}

func TestANewerFormatIsRefusedByItsHeader(t *testing.T) {
	header := fmt.Sprintf(`{"type":"header","format":"stemma","version":%d,"novelty":true}`, Version+1)
	if _, err := readRecords([]string{header}, MaxRecord); err == nil || !strings.Contains(err.Error(), "upgrade Stemma") {
		t.Errorf("got %v", err)
	}
}
