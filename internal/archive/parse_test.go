package archive

import (
	"testing"

	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/memory"
)

// Format 1, as a release wrote it. These lines must stay readable.
var formatOne = []string{
	`{"type":"header","format":"stemma","version":1}`,
	`{"type":"revoked","source":"leak"}`,
	`{"type":"trail","serial":5,"statements":[{"seq":5,"source":"chat","text_id":5}]}`,
	`{"type":"memory","serial":7,"id":"m","version":2,"updated_at":"2026-08-01T00:00:00Z","text_since":7,"statements":[{"seq":7,"written":7,` +
		`"created_at":"2026-08-01T00:00:00Z","source":"chat","text":"窗口","text_id":7,"trust":{"source_type":"agent","base":0.6,"observed_at":"2026-07-02T00:00:00Z"},` +
		`"metadata":{"value":"{\"a\":1}","at":7},"claim":{"value":{"key":"k","value":"v"},"at":7},"parents":[5],` +
		`"events":[{"version":1,"kind":"created","at":"2026-08-01T00:00:00Z"}]}],` +
		`"amendments":{"tags":{"value":["t"],"at":9},"events":[{"version":2,"kind":"updated","at":"2026-08-01T00:00:00Z","text_id":7}]}}`,
	`{"type":"supersedes","memory":7,"statement":7,"older":[3]}`,
	`{"type":"assertion","seq":8,"at":"2026-08-01T00:00:00Z","entity":{"type":"a","name":"b"},"rel":"r","target":{"type":"c","name":"d"},"weight":1,"meta":{"x":1}}`,
	`{"type":"end"}`,
	`{"text":"a plain line"}`,
}

func same(serial int64) int64 { return serial }

func TestFormatOneIsRead(t *testing.T) {
	for _, line := range formatOne {
		if _, err := Parse([]byte(line)); err != nil {
			t.Errorf("%s: %v", line, err)
		}
	}
	l, _ := Parse([]byte(formatOne[3]))
	r := l.Record.Restore(7, same)
	confidence := memory.DefaultPolicy.Assess(r.Belief, r.UpdatedAt).Confidence
	if r.Text != "窗口" || r.Tags[0] != "t" || r.Metadata != `{"a":1}` || r.Claim.Value != "v" || r.Links()[0].Parent != 5 || len(r.History()) != 2 || confidence != 0.3 {
		t.Errorf("got %+v at %v", r, confidence)
	}
}

// Whatever Parse accepts can be restored and shown, and whatever it refuses is the caller's fault.
func FuzzParse(f *testing.F) {
	for _, line := range formatOne {
		f.Add([]byte(line))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		l, err := Parse(data)
		if code := problem.CodeOf(err); err != nil && code != problem.Invalid && code != problem.Malformed {
			t.Fatalf("got %v", err)
		}
		if err == nil && l.Record != nil && l.Record.Parts == 0 && l.Record.Type == TypeMemory {
			r := l.Record.Restore(1, same)
			if c := memory.DefaultPolicy.Assess(r.Belief, r.UpdatedAt).Confidence; !(c >= 0 && c <= 1) || r.Text == "" {
				t.Fatalf("got the text %q at %v", r.Text, c)
			}
		}
	})
}
