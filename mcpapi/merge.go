package mcpapi

import (
	"context"
	"errors"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/knowledge"
)

type mergeArgs struct {
	Entity   string  `json:"entity" jsonschema:"The duplicate, as a name or name#type."`
	Into     string  `json:"into,omitempty" jsonschema:"The entity that stays. Needed unless undo is set."`
	SourceID *string `json:"source_id,omitempty" jsonschema:"The conversation or document that says they are one. Forgetting that source undoes the merge."`
	Undo     bool    `json:"undo,omitempty" jsonschema:"Make entity its own again, whoever merged it."`
}

type merger struct {
	Entity string   `json:"entity" jsonschema:"The one that stays, or with undo the one that is its own again."`
	Merged []string `json:"merged,omitempty" jsonschema:"Up to 50 entities that it stands for."`
}

func mergeTool() tool {
	return newTool("merge_entities", "Merge two entities, or undo that", adds,
		"Record that two entities in the graph are the same, such as Bob and Robert Marsh. Either name then finds the relations and the profile of both. "+
			"Nothing is lost, and undo parts them again. explore with similar lists candidates.", merge)
}

func merge(ctx context.Context, ns *client.Namespace, a mergeArgs) (merger, error) {
	if a.Into == "" && !a.Undo {
		return merger{}, errors.New("invalid: into: name the entity that stays, or set undo")
	}
	e, err := findEntity(ctx, ns, "entity", a.Entity)
	if err != nil {
		return merger{}, err
	}
	id := idWithin(e, a.Entity)
	switch {
	case !a.Undo:
		e, err = ns.Merge(ctx, id, api.Merge{Into: a.Into, Speaker: api.Speaker{SourceID: a.SourceID}})
		err = withNearNames(ctx, ns, err, "into", a.Into)
	case id == e.ID:
		err = errors.New("invalid: entity: has not been merged away; name one of those that explore with similar lists as merged")
	default:
		e, err = ns.Unmerge(ctx, id)
	}
	return merger{reference(e.Node), mergedInto(e)}, err
}

// idWithin returns the id of the entity merged into e that a reference names, or else that of e.
func idWithin(e api.Entity, name string) string {
	catalog := knowledge.NewCatalog(lists.Map(append([]api.Node{e.Node}, e.Merged...), func(n api.Node) knowledge.Name {
		return knowledge.Name{Folded: text.Fold(n.Name), Entity: knowledge.Entity{Type: n.Type, Name: n.Name}}
	}))
	if named, err := catalog.Resolve("entity", knowledge.Reference(name)); err == nil {
		return named.ID()
	}
	return e.ID
}

func mergedInto(e api.Entity) []string { return lists.Map(lists.First(e.Merged, maxIDs), reference) }
