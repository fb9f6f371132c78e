package mcpapi

import (
	"cmp"
	"context"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
)

type relateArgs struct {
	From     string   `json:"from" jsonschema:"An entity as name#type, such as Alice#person, or the bare name of a known one."`
	Rel      string   `json:"rel" jsonschema:"The relation, such as works_on, uses, depends_on, contains or causes."`
	To       string   `json:"to" jsonschema:"An entity, written like from."`
	Weight   *float64 `json:"weight,omitempty" jsonschema:"Its strength, from 0 to 1. Default: 1."`
	SourceID *string  `json:"source_id,omitempty" jsonschema:"The conversation or document that it came from. Forgetting that source takes the relation back."`
}

func relateTool() tool {
	return newTool("relate", "Relate two entities", adds,
		"Record a relation in the entity graph, such as Alice#person works_on Atlas#project. Entities that don't exist yet are created. The id in the result lets forget remove it.", relate)
}

func relate(ctx context.Context, ns *client.Namespace, a relateArgs) (edge, error) {
	e, err := ns.AssertRelation(ctx, api.RelationAssertion{
		RelationFact: api.RelationFact{Source: a.From, Rel: a.Rel, Target: a.To, Weight: a.Weight},
		Speaker:      api.Speaker{SourceID: a.SourceID},
	})
	return compactEdge(e), err
}

type exploreArgs struct {
	Entity          string `json:"entity" jsonschema:"Where to start, as a name or name#type."`
	Rel             string `json:"rel,omitempty" jsonschema:"Follow only this relation."`
	Direction       string `json:"direction,omitempty" enum:"out,in,both" jsonschema:"Default: both."`
	Depth           int    `json:"depth,omitempty" max:"15" jsonschema:"The most hops. Default: 1."`
	Infer           bool   `json:"infer,omitempty" jsonschema:"Add the relations that rules imply, such as indirect dependencies."`
	Limit           int    `json:"limit,omitempty" max:"200" jsonschema:"The most relations to return. Default: 50."`
	AsOf            string `json:"as_of,omitempty" format:"date-time" jsonschema:"RFC 3339 or a date, to follow the relations that held then."`
	IncludeOutdated bool   `json:"include_outdated,omitempty" jsonschema:"Also follow the relations that no longer hold."`
	Similar         bool   `json:"similar,omitempty" jsonschema:"Also list the entities with a similar name, and those merged into this one."`
	zoned
}

type neighbourhood struct {
	Edges     []edge   `json:"edges"`
	Truncated bool     `json:"truncated,omitempty" jsonschema:"There are more; narrow it with rel, direction or depth."`
	Similar   []string `json:"similar,omitempty" jsonschema:"With similar: up to 5 other entities that may be the same, for merge_entities."`
	Merged    []string `json:"merged,omitempty" jsonschema:"With similar: up to 50 entities that it stands for."`
}

func exploreTool() tool {
	return newTool("explore", "Explore around an entity", reads,
		"List the relations around an entity in the graph, each with its sources. Use it for questions such as who works on a project, or what depends on a service. "+
			"For an unknown name, the error lists near ones.", explore)
}

func explore(ctx context.Context, ns *client.Namespace, a exploreArgs) (neighbourhood, error) {
	n := neighbourhood{Edges: []edge{}}
	traversal := api.Traversal{
		Start: a.Entity, Rel: a.Rel, Direction: cmp.Or(a.Direction, "both"), Depth: a.Depth, Infer: a.Infer,
		Viewpoint: api.Viewpoint{AsOf: a.AsOf, IncludeOutdated: a.IncludeOutdated},
	}
	for e, err := range ns.Traverse(ctx, traversal) {
		if err != nil {
			return n, withNearNames(ctx, ns, err, "entity", a.Entity)
		}
		n.Truncated = len(n.Edges) == cmp.Or(a.Limit, maxIDs)
		if n.Truncated {
			break
		}
		n.Edges = append(n.Edges, compactEdge(e))
	}
	if !a.Similar {
		return n, nil
	}
	e, err := findEntity(ctx, ns, "entity", a.Entity)
	if err != nil {
		return n, err
	}
	n.Merged = mergedInto(e)
	n.Similar, err = nearNames(ctx, ns, reference(e.Node), e.ID)
	return n, err
}

type pathArgs struct {
	From      string `json:"from" jsonschema:"An entity, as a name or name#type."`
	To        string `json:"to" jsonschema:"Another entity."`
	Rel       string `json:"rel,omitempty" jsonschema:"Follow only this relation."`
	Direction string `json:"direction,omitempty" enum:"out,in,both" jsonschema:"Default: both."`
	MaxDepth  int    `json:"max_depth,omitempty" max:"15" jsonschema:"The most hops. Default: 3."`
	AsOf      string `json:"as_of,omitempty" format:"date-time" jsonschema:"RFC 3339 or a date, to follow the relations that held then."`
	zoned
}

type connection struct {
	Found bool   `json:"found"`
	Edges []edge `json:"edges" jsonschema:"In the order of the path, each in its stored direction."`
}

func pathTool() tool {
	return newTool("find_path", "Find how two entities are connected", reads,
		"Find the shortest chain of relations between two entities in the graph, each with its sources.", findPath)
}

func findPath(ctx context.Context, ns *client.Namespace, a pathArgs) (connection, error) {
	path, err := ns.Path(ctx, api.PathQuery{From: a.From, To: a.To, Rel: a.Rel, Direction: a.Direction, MaxDepth: a.MaxDepth, Viewpoint: api.Viewpoint{AsOf: a.AsOf}})
	err = withNearNames(ctx, ns, err, "from", a.From)
	err = withNearNames(ctx, ns, err, "to", a.To)
	return connection{path.Found, compactEdges(path.Edges)}, err
}
