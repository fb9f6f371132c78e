package api

import "time"

// EntityFact says that an entity exists.
type EntityFact struct {
	Type    string   `json:"type" doc:"Free text without : or #."`
	Name    string   `json:"name"`
	Meta    Object   `json:"meta,omitzero"`
	Aliases []string `json:"aliases,omitzero"`
}

// RelationFact says that a relation exists.
type RelationFact struct {
	Source string   `json:"source" doc:"An entity's id, name#type or name."`
	Rel    string   `json:"rel"`
	Target string   `json:"target" doc:"An entity's id, name#type or name."`
	Weight *float64 `json:"weight,omitempty" doc:"From 0 to 1; 1 by default."`
	Meta   Object   `json:"meta,omitzero"`
}

// Speaker says who asserts a fact outside a memory.
type Speaker struct {
	SourceID *string `json:"source_id,omitempty" doc:"Revoking this source takes the assertion back."`
}

// EntityAssertion asserts an entity outside a memory.
type EntityAssertion struct {
	EntityFact
	Speaker
}

// RelationAssertion asserts a relation outside a memory.
type RelationAssertion struct {
	RelationFact
	Speaker
}

// EntityBatch is written whole or not at all.
type EntityBatch struct {
	Entities []EntityAssertion `json:"entities" doc:"At most 1000."`
}

// RelationBatch is written whole or not at all, in order.
type RelationBatch struct {
	Relations []RelationAssertion `json:"relations" doc:"At most 1000."`
}

// Node names an entity.
type Node struct {
	ID   string `json:"id"`
	Type string `json:"type"`
	Name string `json:"name"`
}

// Evidence says who asserts an entity or a relation, and what they add.
type Evidence struct {
	Meta      Object    `json:"meta"`
	Sources   []string  `json:"sources" doc:"At most the latest 1000, sorted."`
	Memories  []string  `json:"memories" doc:"At most the latest 1000, sorted."`
	UpdatedAt time.Time `json:"updated_at"`

	SourceCount int  `json:"source_count" doc:"How many sources there are in all. On a truncated inferred edge, there may be more."`
	MemoryCount int  `json:"memory_count" doc:"How many memories there are in all. On a truncated inferred edge, there may be more."`
	Truncated   bool `json:"truncated,omitempty" doc:"Older sources, memories, aliases or meta may be left out. The evidence route pages them all."`
}

// Assertion is one speaker's word for an entity or a relation.
type Assertion struct {
	SourceID   string    `json:"source_id,omitempty" doc:"Absent if it was asserted without a source."`
	MemoryID   string    `json:"memory_id,omitempty" doc:"Absent if it was asserted outside any memory."`
	RelationID string    `json:"relation_id,omitempty" doc:"The relation that it asserts. Absent if it asserts the entity itself."`
	Weight     *float64  `json:"weight,omitempty"`
	Aliases    []string  `json:"aliases,omitempty"`
	Meta       Object    `json:"meta"`
	AssertedAt time.Time `json:"asserted_at"`
}

// Entity is a node with its evidence.
type Entity struct {
	Node
	Aliases []string `json:"aliases"`
	Evidence
	Merged []Node `json:"merged,omitempty" doc:"The entities that have been merged into it. At most 1000."`
}

// Edge is a relation in its stored direction.
type Edge struct {
	ID         string  `json:"id"`
	Source     string  `json:"source"`
	SourceName string  `json:"source_name"`
	SourceType string  `json:"source_type"`
	Rel        string  `json:"rel"`
	Target     string  `json:"target"`
	TargetName string  `json:"target_name"`
	TargetType string  `json:"target_type"`
	Weight     float64 `json:"weight"`
	Evidence
	Status   string   `json:"status" enum:"current,outdated" doc:"Outdated if every assertion of it comes from an outdated memory."`
	Valid    []Period `json:"valid" doc:"The periods in which any of its assertions was current. At most the latest 1000."`
	Inferred bool     `json:"inferred,omitempty" doc:"A rule implies it, and it is not stored."`
	Rule     string   `json:"rule,omitempty"`
	Via      []string `json:"via,omitempty" doc:"The ids of the stored edges that imply it."`
}

// Merge says that an entity is another one.
type Merge struct {
	Into string `json:"into" doc:"The entity that stays: its id, name#type or name."`
	Speaker
}

// Duplicate is a pair of entities that may be one.
type Duplicate struct {
	Entity Node   `json:"entity" doc:"The one to merge away, if they are."`
	Into   Node   `json:"into"`
	Reason string `json:"reason" enum:"same_name,alias,spelling,short_name,initials"`
}

// Facts are entities and relations.
type Facts struct {
	Entities  []Entity `json:"entities"`
	Relations []Edge   `json:"relations"`
}

// EntityFilter narrows a list of entities.
type EntityFilter struct {
	Q    string `query:"q" doc:"A part of a name or an alias, ignoring case and width."`
	Type string `query:"type"`
}

// Traversal selects the edges around an entity.
type Traversal struct {
	Start     string `query:"start" required:"true" doc:"An entity's id, name#type or name."`
	Rel       string `query:"rel" doc:"Follow only this relation."`
	Direction string `query:"direction" enum:"out,in,both" default:"out"`
	Depth     int    `query:"depth" default:"1" doc:"From 1 to 15."`
	Infer     bool   `query:"infer" doc:"Add the edges that rules imply."`
	Viewpoint
}

// PathQuery selects a path.
type PathQuery struct {
	From      string `query:"from" required:"true" doc:"An entity's id, name#type or name."`
	To        string `query:"to" required:"true" doc:"An entity's id, name#type or name."`
	MaxDepth  int    `query:"max_depth" default:"3" doc:"From 1 to 15."`
	Direction string `query:"direction" enum:"out,in,both" default:"both"`
	Rel       string `query:"rel" doc:"Follow only this relation."`
	Viewpoint
}

// Path has the fewest hops between two entities.
type Path struct {
	Found bool   `json:"found"`
	Nodes []Node `json:"nodes"`
	Edges []Edge `json:"edges"`
}

// Extraction is a text to find facts in.
type Extraction struct {
	Text       string  `json:"text"`
	ObservedAt *string `json:"observed_at,omitempty" doc:"What relative dates are read against; now by default."`
}

// SkillCompounding records what a skill was used for and what it led to. Its names are literal.
type SkillCompounding struct {
	SkillName string   `json:"skill_name"`
	Trigger   string   `json:"trigger,omitempty"`
	Decisions []string `json:"decisions,omitzero"`
	Projects  []string `json:"projects,omitzero"`
	Speaker
}
