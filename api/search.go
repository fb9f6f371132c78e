package api

// Search finds memories by meaning and keywords. An empty list filters nothing.
type Search struct {
	Query            string   `json:"query"`
	Limit            *int     `json:"limit,omitempty" doc:"From 1 to 200; 5 by default."`
	MinConfidence    *float64 `json:"min_confidence,omitempty" doc:"From 0 to 1; 0 by default."`
	SourceTypes      []string `json:"source_types,omitzero" enum:"bootstrapped,user_input,agent,tool_output" doc:"Any of these."`
	SourceIDs        []string `json:"source_ids,omitzero" doc:"Any of these."`
	Tags             []string `json:"tags,omitzero" doc:"All of these."`
	Filter           Object   `json:"filter,omitzero" doc:"For top-level keys of the metadata: a string, number or boolean that the key equals or its list holds, or an object of the operators in, ne, exists, gt, gte, lt and lte."`
	ObservedAfter    *string  `json:"observed_after,omitempty" doc:"Inclusive. A bare date is midnight in time_zone."`
	ObservedBefore   *string  `json:"observed_before,omitempty" doc:"Exclusive. A bare date is midnight in time_zone."`
	ConfidenceWeight *float64 `json:"confidence_weight,omitempty" doc:"0 ranks by relevance alone, 1 by relevance times confidence. Without it, confidence only settles near ties."`
	IncludeOutdated  bool     `json:"include_outdated,omitempty" doc:"Also return superseded, outranked and expired memories."`
	AsOf             *string  `json:"as_of,omitempty" doc:"Answer with what was valid then. A bare date is midnight in time_zone."`
	Expand           bool     `json:"expand,omitempty" doc:"Also follow the entity graph, up to two hops from the entities that the query names."`
	Touch            *bool    `json:"touch,omitempty" doc:"Count the hits as accessed; true by default."`
	MinRelevance     *float64 `json:"min_relevance,omitempty" doc:"From 0 to 1; 0 by default. 0.2 drops what is off the topic."`
	Rerank           bool     `json:"rerank,omitempty" doc:"Let a cross-encoder reorder the best candidates."`
	TimeZone         *string  `json:"time_zone,omitempty" doc:"An IANA name, for dates in the query and bare dates in filters. The service's by default."`
	Explain          bool     `json:"explain,omitempty" doc:"Give each hit its signals."`
	Kinds            []string `json:"kinds,omitzero" enum:"note,turn,fact" doc:"Any of these."`
	Record           bool     `json:"record,omitempty" doc:"Keep a record of what was returned, without the query."`
	Reference        string   `json:"reference,omitempty" doc:"With record: your own name for the answer, kept as sent. At most 512 bytes."`
}

// SearchResult lists hits, best first.
type SearchResult struct {
	Hits     []Hit    `json:"hits"`
	Degraded []string `json:"degraded" enum:"embedder,reranker" doc:"What the search had to do without, wholly or in part."`
	RecallID string   `json:"recall_id,omitempty" doc:"With record."`
}

// Hit is a memory that a search found.
type Hit struct {
	Memory    Memory   `json:"memory"`
	Relevance float64  `json:"relevance" doc:"From 0 to 1."`
	Score     float64  `json:"score" doc:"relevance × (1 − w + w × confidence)"`
	Via       []Edge   `json:"via,omitempty" doc:"With expand, the edges that led to it."`
	Excerpt   string   `json:"excerpt,omitempty" doc:"Of a long text, the part that matched."`
	Signals   []Signal `json:"signals,omitempty" doc:"With explain, what each part of the ranking gave it, the most first."`
}

// Signal is one part of the ranking, for one hit.
type Signal struct {
	Name   string  `json:"name"`
	Value  float64 `json:"value" doc:"What was measured."`
	Points float64 `json:"points" doc:"The value times the signal's weight. Relevance rises with the sum of a hit's points."`
}
