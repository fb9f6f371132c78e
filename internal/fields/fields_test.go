package fields

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/knowledge"
	"github.com/stemma-memory/stemma/memory"
)

var now = time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)

// parse reads members as those of a statement whose text is "a", unless they give another.
func parse(t *testing.T, members string) (Statement, error) {
	t.Helper()
	s := api.Statement{Text: "a"}
	if err := json.Unmarshal([]byte("{"+members+"}"), &s); err != nil {
		t.Fatal(err)
	}
	return ParseStatement(s, now)
}

func TestAStatementKeepsWhatItSays(t *testing.T) {
	got, err := parse(t, `"source_id": "chat", "source_type": "agent", "is_explicit": true, "observed_at": "2026-03-02T09:05:00Z",
		"confidence": 0, "tags": ["x", " x", "y"], "metadata": {"n": 1.50}, "claim": {"key": "k", "value": "v"},
		"entities": [{"type": "person", "name": "Ada", "aliases": ["A", "A"], "meta": {"b": 1}}],
		"relations": [{"source": "Ada", "rel": "uses", "target": "Go"}, {"source": "Ada", "rel": "likes", "target": "Go", "weight": 0}]`)
	if err != nil {
		t.Fatal(err)
	}
	var ada, uses, likes knowledge.Assertion
	ada.Subject.Source = knowledge.Entity{Type: "person", Name: "Ada"}
	ada.Aliases = []string{"A"}
	ada.Meta = `{"b":1}`
	uses.Subject.Rel = "uses"
	uses.Weight = 1
	likes.Subject.Rel = "likes"
	want := Statement{
		Write: memory.Write{
			Text: "a", Source: "chat", SourceType: memory.Agent, Explicit: new(true), ObservedAt: new(now.Add(5 * time.Minute)),
			Confidence: new(0.0), Tags: []string{"x", "y"}, Metadata: new(memory.Metadata(`{"n":1.50}`)), Claim: &memory.Claim{Key: "k", Value: "v"},
		},
		Entities:  []knowledge.Assertion{ada},
		Relations: []knowledge.Assertion{uses, likes},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestEmptyIsNotAbsent(t *testing.T) {
	absent, err := parse(t, "")
	if err != nil || absent.Write.Tags != nil || absent.Write.Metadata != nil {
		t.Errorf("with nothing sent, got %+v, %v", absent.Write, err)
	}
	empty, err := parse(t, `"tags": [], "metadata": {}`)
	if err != nil || empty.Write.Tags == nil || empty.Write.Metadata == nil {
		t.Errorf("with empty values sent, got %+v, %v", empty.Write, err)
	}
}

func TestARefusalNamesItsField(t *testing.T) {
	const entity = `{"type": "t", "name": "n"}`
	for field, members := range map[string]string{
		"text":                   `"text": " "`,
		"id":                     `"id": ".."`,
		"source_id":              `"source_id": ""`,
		"source_type":            `"source_type": "rumour"`,
		"observed_at":            `"observed_at": "2026-03-02T09:05:01Z"`,
		"confidence":             `"confidence": 1.01`,
		"expected_version":       `"expected_version": -1`,
		"tags[1]":                `"tags": ["a", ""]`,
		"metadata":               `"metadata": [1]`,
		"derived_from[0]":        `"derived_from": ["a\n"]`,
		"supersedes[0]":          `"supersedes": [""]`,
		"claim.key":              `"claim": {"key": "", "value": "v"}`,
		"entities":               `"entities": [` + strings.Repeat(entity+",", 1000) + entity + `]`,
		"entities[1].type":       `"entities": [` + entity + `, {"type": "a#b", "name": "n"}]`,
		"entities[0].name":       `"entities": [{"type": "t", "name": ""}]`,
		"entities[0].aliases[0]": `"entities": [{"type": "t", "name": "n", "aliases": [""]}]`,
		"entities[0].meta":       `"entities": [{"type": "t", "name": "n", "meta": 1}]`,
		"relations[0].source":    `"relations": [{"rel": "r", "target": "b"}]`,
		"relations[0].rel":       `"relations": [{"source": "a", "target": "b"}]`,
		"relations[0].target":    `"relations": [{"source": "a", "rel": "r"}]`,
		"relations[0].weight":    `"relations": [{"source": "a", "rel": "r", "target": "b", "weight": 2}]`,
		"relations[0].meta":      `"relations": [{"source": "a", "rel": "r", "target": "b", "meta": "m"}]`,
	} {
		_, err := parse(t, members)
		if problem.CodeOf(err) != problem.Invalid || !strings.HasPrefix(err.Error(), field+": ") {
			t.Errorf("%s: got %v", field, err)
		}
	}
}
