package mcpapi

import (
	"reflect"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/jsonwalk"
)

// selectorArgs are the arguments of forget that select memories.
type selectorArgs struct {
	Mentions       []string   `json:"mentions,omitempty" jsonschema:"Selector: memories with any of these strings, as whole words in any case. It goes by letters, not meaning, so list each form and synonym."`
	Entity         *string    `json:"entity,omitempty" jsonschema:"Selector: a person or thing as a name or name#type. The entity goes, with the memories that assert it or mention its name or an alias."`
	IDs            []string   `json:"ids,omitempty" jsonschema:"Selector: any of these memories, such as the hits of a search for a topic."`
	Tags           []string   `json:"tags,omitempty" jsonschema:"Selector: memories with all of these tags."`
	Filter         api.Object `json:"filter,omitempty" jsonschema:"Selector: conditions on the metadata, as in search."`
	ObservedAfter  *string    `json:"observed_after,omitempty" format:"date-time" jsonschema:"Selector: RFC 3339 or a date, inclusive."`
	ObservedBefore *string    `json:"observed_before,omitempty" format:"date-time" jsonschema:"Selector: RFC 3339 or a date, exclusive."`
	SourceIDs      []string   `json:"source_ids,omitempty" jsonschema:"Selector: memories from any of these sources. Unlike source_id, it blocks none."`
	Kinds          []string   `json:"kinds,omitempty" enum:"note,turn,fact" jsonschema:"Selector: memories of any of these kinds."`
}

var selectorNames = schemaOf[selectorArgs]().PropertyOrder

func (a selectorArgs) selects() bool { return !reflect.ValueOf(a).IsZero() }

func (a selectorArgs) selector() api.Selector {
	return api.Selector{
		Mentions: a.Mentions, Entity: a.Entity, IDs: a.IDs, Tags: a.Tags, Filter: a.Filter,
		ObservedAfter: a.ObservedAfter, ObservedBefore: a.ObservedBefore, SourceIDs: a.SourceIDs, Kinds: a.Kinds,
	}
}

// chosenSelectorArgument returns one that the agent chose to send. A call that has them all was filled in by its host.
func chosenSelectorArgument(sent members) (name string, found bool) {
	all := true
	for _, candidate := range selectorNames {
		if value, ok := sent[candidate]; !ok {
			all = false
		} else if !jsonwalk.Of(value).IsNull() {
			name = candidate
		}
	}
	return name, name != "" && !all
}
