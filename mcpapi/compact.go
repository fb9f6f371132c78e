package mcpapi

import (
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/lists"
)

// These bound a result, which has to fit in a model's context. Texts are measured in characters.
const (
	maxText    = 2000
	maxExcerpt = 200
	maxListed  = 10
	maxIDs     = 50
)

// memory is what a model needs in order to weigh a memory.
type memory struct {
	ID          string     `json:"id"`
	Text        string     `json:"text"`
	Truncated   bool       `json:"truncated,omitempty" jsonschema:"The text is cut short; explain gives all of it."`
	Kind        string     `json:"kind" jsonschema:"note, turn or fact."`
	Speaker     string     `json:"speaker,omitempty" jsonschema:"Who said a turn, or the turns of a fact."`
	Confidence  float64    `json:"confidence"`
	SourceType  string     `json:"source_type"`
	Sources     []string   `json:"sources"`
	MoreSources int        `json:"more_sources,omitempty"`
	ObservedAt  string     `json:"observed_at"`
	Status      string     `json:"status" jsonschema:"current, superseded or outranked."`
	Stale       bool       `json:"stale,omitempty" jsonschema:"A memory that it was derived from has since been edited or replaced."`
	Durable     bool       `json:"durable,omitempty"`
	ExpiresAt   string     `json:"expires_at,omitempty"`
	Expired     bool       `json:"expired,omitempty"`
	Claim       *api.Claim `json:"claim,omitempty"`
}

func compactMemory(m api.Memory, textLimit int) memory {
	text, p := clip(m.Text, textLimit), m.Provenance
	sources, more := firstSources(p, maxListed)
	compact := memory{
		ID: m.ID, Text: text, Truncated: text != m.Text, Confidence: p.Confidence, SourceType: p.SourceType,
		Sources: sources, MoreSources: more, ObservedAt: p.ObservedAt.Format(time.RFC3339), Status: m.Status, Stale: m.Stale, Claim: m.Claim,
		Kind: m.Kind, Speaker: m.Speaker, Durable: m.Durable, Expired: m.Expired,
	}
	if m.ExpiresAt != nil {
		compact.ExpiresAt = m.ExpiresAt.Format(time.RFC3339)
	}
	return compact
}

type period struct {
	From string `json:"from"`
	To   string `json:"to,omitempty" jsonschema:"Absent while it has no end."`
}

// compactPeriods keeps the latest maxListed.
func compactPeriods(periods []api.Period) []period {
	return lists.Map(periods[max(0, len(periods)-maxListed):], func(p api.Period) period {
		if p.To == nil {
			return period{From: p.From.Format(time.RFC3339)}
		}
		return period{p.From.Format(time.RFC3339), p.To.Format(time.RFC3339)}
	})
}

// edge names its ends as name#type, which every graph tool takes back.
type edge struct {
	ID          string   `json:"id,omitempty" jsonschema:"Its relation_id for forget. An inferred relation has none."`
	From        string   `json:"from"`
	Rel         string   `json:"rel"`
	To          string   `json:"to"`
	Weight      float64  `json:"weight"`
	Sources     []string `json:"sources,omitempty"`
	MoreSources int      `json:"more_sources,omitempty"`
	Memories    []string `json:"memories,omitempty" jsonschema:"Up to 10 of the memories that assert it."`
	InferredBy  string   `json:"inferred_by,omitempty" jsonschema:"The rule that implies it. Absent for a stored relation."`
	Outdated    bool     `json:"outdated,omitempty" jsonschema:"It no longer holds."`
}

func compactEdge(e api.Edge) edge {
	sources, _ := first(e.Sources, maxListed)
	memories, _ := first(e.Memories, maxListed)
	compact := edge{
		From: reference(api.Node{Name: e.SourceName, Type: e.SourceType}), Rel: e.Rel, To: reference(api.Node{Name: e.TargetName, Type: e.TargetType}),
		Weight: e.Weight, Sources: sources, MoreSources: max(0, e.SourceCount-len(sources)), Memories: memories, InferredBy: e.Rule,
		Outdated: e.Status == "outdated",
	}
	if !e.Inferred {
		compact.ID = e.ID
	}
	return compact
}

func compactEdges(edges []api.Edge) []edge {
	compact := make([]edge, len(edges))
	for i, e := range edges {
		compact[i] = compactEdge(e)
	}
	return compact
}

// first returns up to limit items, and how many it left out.
func first[T any](items []T, limit int) (kept []T, more int) {
	n := min(len(items), limit)
	return items[:n], len(items) - n
}

// firstSources counts among the others those that the reply itself left out.
func firstSources(p api.Provenance, limit int) (kept []string, more int) {
	kept, _ = first(p.Sources, limit)
	return kept, max(p.SourceCount, len(p.Sources)) - len(kept)
}

// clip puts an ellipsis in place of all that follows limit characters.
func clip(text string, limit int) string {
	for i := range text {
		if limit == 0 {
			return text[:i] + "…"
		}
		limit--
	}
	return text
}
