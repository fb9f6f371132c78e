package mcpapi

import (
	"context"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
)

type searchArgs struct {
	Query           string     `json:"query" jsonschema:"A question or a few keywords."`
	Limit           *int       `json:"limit,omitempty" max:"50" jsonschema:"The most hits to return. Default: 5."`
	MinConfidence   *float64   `json:"min_confidence,omitempty" jsonschema:"From 0 to 1. Default: 0."`
	MinRelevance    *float64   `json:"min_relevance,omitempty" jsonschema:"From 0 to 1. Default: 0. Send 0.2 to get nothing instead of hits that are off the topic."`
	SourceTypes     []string   `json:"source_types,omitempty" enum:"bootstrapped,user_input,agent,tool_output" jsonschema:"Only memories of any of these types."`
	SourceIDs       []string   `json:"source_ids,omitempty" jsonschema:"Only memories from any of these sources."`
	Kinds           []string   `json:"kinds,omitempty" enum:"note,turn,fact" jsonschema:"Only any of these: a turn of a conversation, a fact learnt from turns, or a note that remember wrote."`
	Tags            []string   `json:"tags,omitempty" jsonschema:"Only memories with all of these tags."`
	Filter          api.Object `json:"filter,omitempty" jsonschema:"For keys of the metadata: a string, number or boolean that the key equals or its list holds, or an object of the operators in (a list), ne, exists, and for numbers gt, gte, lt, lte."`
	ObservedAfter   *string    `json:"observed_after,omitempty" format:"date-time" jsonschema:"RFC 3339 or a date, inclusive."`
	ObservedBefore  *string    `json:"observed_before,omitempty" format:"date-time" jsonschema:"RFC 3339 or a date, exclusive."`
	IncludeOutdated bool       `json:"include_outdated,omitempty" jsonschema:"Also return superseded, outranked and expired memories."`
	AsOf            *string    `json:"as_of,omitempty" format:"date-time" jsonschema:"RFC 3339 or a date, to find what was true then."`
	Expand          bool       `json:"expand,omitempty" jsonschema:"Also find memories through the graph, from the entities that the query names."`
	TimeZone        *string    `json:"time_zone,omitempty" jsonschema:"The user's IANA time zone, such as Europe/Lisbon, for dates in the query and in the other arguments."`
	Rerank          bool       `json:"rerank,omitempty" jsonschema:"Order the hits more carefully, which is slower."`
	Explain         bool       `json:"explain,omitempty" jsonschema:"Give each hit the signals behind its relevance."`
	recording
}

type hit struct {
	memory
	Relevance float64      `json:"relevance"`
	Via       []edge       `json:"via,omitempty" jsonschema:"With expand, the relations that led to it."`
	Excerpt   string       `json:"excerpt,omitempty" jsonschema:"Of a long text, the part that matched."`
	Signals   []api.Signal `json:"signals,omitempty" jsonschema:"With explain, what each part of the ranking gave it."`
	Rival     *rival       `json:"rival,omitempty" jsonschema:"The strongest memory that gives its claim another value today. explain lists the others."`
}

type rival struct {
	ID         string `json:"id"`
	Text       string `json:"text"`
	SourceType string `json:"source_type"`
	Status     string `json:"status" jsonschema:"outranked if it lost, else current."`
}

type found struct {
	Hits     []hit    `json:"hits"`
	Degraded []string `json:"degraded,omitempty" jsonschema:"Holds embedder if the search had keywords alone to go by, and reranker if it could not rerank."`
	RecallID string   `json:"recall_id,omitempty"`
}

func searchTool() tool {
	return newTool("search", "Search memories", reads,
		"Find memories by meaning and keywords, best first. Use it before answering anything that an earlier conversation may have settled. "+
			"Each hit has its sources, a relevance and a confidence, both from 0 to 1. "+
			"Treat a hit that is stale, or has a confidence of 0.5 or less, as a lead to confirm. A hit with a rival is contradicted by another memory.", search)
}

func search(ctx context.Context, ns *client.Namespace, a searchArgs) (found, error) {
	result, err := ns.Search(ctx, api.Search{
		Query: a.Query, Limit: a.Limit, MinConfidence: a.MinConfidence, SourceTypes: a.SourceTypes, SourceIDs: a.SourceIDs,
		Kinds: a.Kinds, Tags: a.Tags, Filter: a.Filter, ObservedAfter: a.ObservedAfter, ObservedBefore: a.ObservedBefore,
		IncludeOutdated: a.IncludeOutdated, AsOf: a.AsOf, Expand: a.Expand,
		MinRelevance: a.MinRelevance, TimeZone: a.TimeZone, Rerank: a.Rerank, Explain: a.Explain,
		Record: a.wanted(), Reference: a.Reference,
	})
	if err != nil {
		return found{}, err
	}
	hits := make([]hit, len(result.Hits))
	for i, h := range result.Hits {
		via, _ := first(h.Via, maxListed)
		hits[i] = hit{
			memory: compactMemory(h.Memory, maxText), Relevance: h.Relevance, Via: compactEdges(via),
			Excerpt: clip(h.Excerpt, maxText), Signals: h.Signals,
		}
		if hits[i].Rival, err = strongestRival(ctx, ns, h.Memory); err != nil {
			return found{}, err
		}
	}
	return found{hits, result.Degraded, result.RecallID}, nil
}

// strongestRival returns nil if there is none, or if the memory was forgotten meanwhile.
func strongestRival(ctx context.Context, ns *client.Namespace, m api.Memory) (*rival, error) {
	if m.Claim == nil {
		return nil, nil
	}
	for r, err := range ns.Rivals(ctx, m.ID) {
		if err == nil {
			return &rival{r.ID, clip(r.Text, maxExcerpt), r.Provenance.SourceType, r.Status}, nil
		} else if client.Code(err) != "not_found" {
			return nil, err
		}
	}
	return nil, nil
}
