package httpapi

import (
	"context"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/access"
	"github.com/stemma-memory/stemma/internal/diagram"
)

type entityList struct {
	Scope
	api.Paging
	api.EntityFilter
}

type traversal struct {
	Scope
	api.Traversal
	api.Paging
	Drawing
}

type pathInput struct {
	Scope
	api.PathQuery
	Drawing
}

type evidenceList struct {
	Item
	api.Paging
}

type mergeInput struct {
	Item
	Body api.Merge
}

type aliasInput struct {
	Item
	Alias string `path:"alias"`
}

type removal struct {
	Item
	Preview
}

func (s *server) graphRoutes() {
	serveCreating(s, route{id: "assert-entity", pattern: "POST entities", summary: "Assert an entity"},
		func(ctx context.Context, in *withBody[api.EntityAssertion]) (api.Entity, bool, error) {
			return s.Relate.Entity(ctx, in.Namespace, in.Body)
		})
	serve(s, route{id: "assert-entities", pattern: "POST entities/batch", summary: "Assert several entities, all or none"},
		func(ctx context.Context, in *withBody[api.EntityBatch]) (api.Items[api.Entity], error) {
			return s.Relate.Entities(ctx, in.Namespace, in.Body)
		})
	serve(s, route{id: "list-entities", pattern: "GET entities", summary: "Look entities up, exact matches first"},
		func(ctx context.Context, in *entityList) (api.Page[api.Entity], error) {
			return s.Explore.Entities(ctx, in.Namespace, in.EntityFilter, in.Paging)
		})
	serve(s, route{id: "get-entity", pattern: "GET entities/{id}", summary: "Read an entity"},
		func(ctx context.Context, in *Item) (api.Entity, error) {
			return s.Explore.Entity(ctx, in.Namespace, in.ID)
		})
	serve(s, route{id: "entity-evidence", pattern: "GET entities/{id}/evidence", summary: "List the assertions of an entity and its relations, newest first"},
		func(ctx context.Context, in *evidenceList) (api.Page[api.Assertion], error) {
			return s.Explore.EntityEvidence(ctx, in.Namespace, in.ID, in.Paging)
		})
	serve(s, route{id: "delete-entity", pattern: "DELETE entities/{id}", summary: "Forget an entity and its relations"},
		func(ctx context.Context, in *removal) (api.Forgotten, error) {
			return s.forgetter(ctx, in.DryRun, in.Terms).DeleteEntity(ctx, in.Namespace, in.ID, in.DryRun)
		})
	serve(s, route{id: "merge-entity", pattern: "POST entities/{id}/merge", timeout: scanTimeout, summary: "Assert that an entity is another one"},
		func(ctx context.Context, in *mergeInput) (api.Entity, error) {
			return s.Relate.Merge(ctx, in.Namespace, in.ID, in.Body)
		})
	serve(s, route{id: "unmerge-entity", pattern: "POST entities/{id}/unmerge", timeout: scanTimeout, summary: "Make an entity that was merged away its own again"},
		func(ctx context.Context, in *Item) (api.Entity, error) {
			return s.Relate.Unmerge(ctx, in.Namespace, in.ID)
		})
	serve(s, route{id: "remove-alias", pattern: "DELETE entities/{id}/aliases/{alias}", summary: "Remove an alias"},
		func(ctx context.Context, in *aliasInput) (api.Entity, error) {
			return s.Relate.RemoveAlias(ctx, in.Namespace, in.ID, in.Alias)
		})
	serve(s, route{id: "list-duplicates", pattern: "GET entities/duplicates", summary: "List pairs of entities that may be one; a page may be short and have a next one"},
		func(ctx context.Context, in *paged) (api.Page[api.Duplicate], error) {
			return s.Explore.Duplicates(ctx, in.Namespace, in.Paging)
		})

	serveCreating(s, route{id: "assert-relation", pattern: "POST relations", summary: "Assert a relation"},
		func(ctx context.Context, in *withBody[api.RelationAssertion]) (api.Edge, bool, error) {
			return s.Relate.Relation(ctx, in.Namespace, in.Body)
		})
	serve(s, route{id: "assert-relations", pattern: "POST relations/batch", summary: "Assert several relations, all or none"},
		func(ctx context.Context, in *withBody[api.RelationBatch]) (api.Items[api.Edge], error) {
			return s.Relate.Relations(ctx, in.Namespace, in.Body)
		})
	serve(s, route{id: "get-relation", pattern: "GET relations/{id}", summary: "Read a relation"},
		func(ctx context.Context, in *Item) (api.Edge, error) {
			return s.Explore.Relation(ctx, in.Namespace, in.ID)
		})
	serve(s, route{id: "relation-evidence", pattern: "GET relations/{id}/evidence", summary: "List the assertions of a relation, newest first"},
		func(ctx context.Context, in *evidenceList) (api.Page[api.Assertion], error) {
			return s.Explore.RelationEvidence(ctx, in.Namespace, in.ID, in.Paging)
		})
	serve(s, route{id: "delete-relation", pattern: "DELETE relations/{id}", summary: "Forget a relation"},
		func(ctx context.Context, in *removal) (api.Forgotten, error) {
			return s.forgetter(ctx, in.DryRun, in.Terms).DeleteRelation(ctx, in.Namespace, in.ID, in.DryRun)
		})

	serveDrawable(s, route{id: "traverse", pattern: "GET traverse", summary: "List the edges around an entity"},
		func(ctx context.Context, in *traversal) (api.Page[api.Edge], error) {
			return s.Explore.Traverse(ctx, in.Namespace, in.Traversal, in.Paging)
		}, func(g *diagram.Graph, _ *traversal, page api.Page[api.Edge]) {
			if drawEdges(g, page.Items); page.NextCursor != "" {
				g.Node("", "More edges follow. Raise limit, or narrow the walk.")
			}
		})
	serveDrawable(s, route{id: "path", pattern: "GET path", summary: "Find a path with the fewest hops"},
		func(ctx context.Context, in *pathInput) (api.Path, error) {
			return s.Explore.Path(ctx, in.Namespace, in.PathQuery)
		},
		func(g *diagram.Graph, _ *pathInput, path api.Path) {
			for _, n := range path.Nodes {
				drawNode(g, n)
			}
			drawEdges(g, path.Edges)
		})
	serve(s, route{id: "extract", pattern: "POST extract", need: need{role: access.Read}, summary: "Show the entities and relations in a text, storing nothing"},
		func(ctx context.Context, in *withBody[api.Extraction]) (api.Facts, error) {
			return s.Relate.Extract(ctx, in.Namespace, in.Body)
		})
	serve(s, route{id: "compound-skill", pattern: "POST skill-compounding", summary: "Record a skill with its trigger, projects and decisions"},
		func(ctx context.Context, in *withBody[api.SkillCompounding]) (api.Facts, error) {
			return s.Relate.CompoundSkill(ctx, in.Namespace, in.Body)
		})
}

func drawNode(g *diagram.Graph, n api.Node) { g.Node(n.ID, n.Name+" ("+n.Type+")") }

func drawEdges(g *diagram.Graph, edges []api.Edge) {
	for _, e := range edges {
		drawNode(g, api.Node{ID: e.Source, Type: e.SourceType, Name: e.SourceName})
		drawNode(g, api.Node{ID: e.Target, Type: e.TargetType, Name: e.TargetName})
		g.Edge(e.Source, e.Target, e.Rel, e.Inferred)
	}
}
