package mcpapi

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
)

type explainArgs struct {
	ID string `json:"id" jsonschema:"A memory's id, from search or remember."`
}

type explanation struct {
	memory
	Quotes     []api.Quote `json:"quotes,omitempty" jsonschema:"The words that a fact rests on, with the ids of their turns. Up to 10."`
	Arithmetic string      `json:"arithmetic" jsonschema:"How the confidence comes about."`
	Tags       []string    `json:"tags,omitempty" jsonschema:"Up to 50."`
	Metadata   api.Object  `json:"metadata"`
	History    []event     `json:"history" jsonschema:"The last 10 versions, oldest first."`
	Rivals     []memory    `json:"rivals,omitempty" jsonschema:"Up to 10 memories that give its claim another value, strongest first."`
	Valid      []period    `json:"valid" jsonschema:"The last 10 periods in which it was current."`
	ReplacedBy []memory    `json:"replaced_by,omitempty" jsonschema:"Up to 10 memories that superseded or outranked it."`
	Supersedes []memory    `json:"supersedes,omitempty" jsonschema:"Up to 10 memories that it replaces."`
	Lineage    lineage     `json:"lineage"`
}

type event struct {
	Version  int    `json:"version"`
	Event    string `json:"event"`
	At       string `json:"at"`
	SourceID string `json:"source_id,omitempty"`
	Text     string `json:"text,omitempty" jsonschema:"Present where it is not the current text."`
}

type lineage struct {
	Parents     []memory `json:"parents,omitempty" jsonschema:"Up to 10 memories that it was derived from directly."`
	Children    []memory `json:"children,omitempty" jsonschema:"Up to 10 memories that were derived from it directly."`
	Ancestors   int      `json:"ancestors"`
	Descendants int      `json:"descendants"`
}

func explainTool() tool {
	return newTool("explain", "Explain a memory", reads,
		"Show why a memory is believed: its whole text, the words that it rests on, its sources, the arithmetic of its confidence, its history, "+
			"when it held and what replaced it, the memories that contradict it, what it was derived from and what was derived from it. "+
			"Use it when asked how you know something, or before you rely on a doubtful hit.", explain)
}

func explain(ctx context.Context, ns *client.Namespace, a explainArgs) (e explanation, err error) {
	m, err := ns.Memory(ctx, a.ID)
	if err != nil {
		return e, err
	}
	e = explanation{memory: compactMemory(m, math.MaxInt), Arithmetic: arithmetic(m.Provenance), Metadata: m.Metadata}
	e.Sources, e.MoreSources = firstSources(m.Provenance, maxIDs)
	e.Tags, _ = first(m.Provenance.Tags, maxIDs)
	for _, q := range m.Quotes {
		e.Quotes = append(e.Quotes, api.Quote{MemoryID: q.MemoryID, Text: clip(q.Text, maxText)})
	}
	if e.History, err = historyOf(ctx, ns, m); err != nil {
		return e, err
	}
	if e.Rivals, err = rivalsOf(ctx, ns, m); err != nil {
		return e, err
	}
	e.Valid = compactPeriods(m.Valid)
	if e.ReplacedBy, err = excerpts(ctx, ns, append(m.SupersededBy, m.OutrankedBy...)); err != nil {
		return e, err
	}
	if e.Supersedes, err = excerpts(ctx, ns, m.Supersedes); err != nil {
		return e, err
	}
	e.Lineage, err = lineageOf(ctx, ns, m)
	return e, err
}

func arithmetic(p api.Provenance) string {
	f := p.Factors
	return fmt.Sprintf("%g = min(1, base %g × decay %g + corroboration %g + access %g)", p.Confidence, f.Base, f.Decay, f.Corroboration, f.Access)
}

func historyOf(ctx context.Context, ns *client.Namespace, m api.Memory) ([]event, error) {
	recent, _, err := ns.RecentHistory(ctx, m.ID, maxListed)
	var history []event
	for _, e := range recent {
		if e.Text == m.Text {
			e.Text = ""
		}
		history = append(history, event{e.Version, e.Event, e.At.Format(time.RFC3339), e.SourceID, clip(e.Text, maxExcerpt)})
	}
	return history, err
}

func rivalsOf(ctx context.Context, ns *client.Namespace, m api.Memory) (rivals []memory, err error) {
	for rival, err := range ns.Rivals(ctx, m.ID) {
		if err != nil {
			return nil, err
		}
		if rivals = append(rivals, compactMemory(rival, maxExcerpt)); len(rivals) == maxListed {
			break
		}
	}
	return rivals, nil
}

func lineageOf(ctx context.Context, ns *client.Namespace, m api.Memory) (l lineage, err error) {
	whole, err := ns.Lineage(ctx, m.ID)
	if err != nil {
		return l, err
	}
	var parents, children []string
	for _, e := range whole.Edges {
		switch m.ID {
		case e.Child:
			parents = append(parents, e.Parent)
		case e.Parent:
			children = append(children, e.Child)
		}
	}
	l.Ancestors, l.Descendants = whole.AncestorCount, whole.DescendantCount
	if l.Parents, err = excerpts(ctx, ns, parents); err != nil {
		return l, err
	}
	l.Children, err = excerpts(ctx, ns, children)
	return l, err
}

// excerpts reads up to maxListed memories. It skips one that was forgotten meanwhile.
func excerpts(ctx context.Context, ns *client.Namespace, ids []string) (list []memory, err error) {
	for _, id := range ids {
		switch m, err := ns.Memory(ctx, id); {
		case client.Code(err) == "not_found":
		case err != nil:
			return nil, err
		default:
			if list = append(list, compactMemory(m, maxExcerpt)); len(list) == maxListed {
				return list, nil
			}
		}
	}
	return list, nil
}
