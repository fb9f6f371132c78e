package httpapi

import (
	"context"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/access"
	"github.com/stemma-memory/stemma/internal/diagram"
)

type memoryList struct {
	Scope
	api.Paging
	api.MemoryFilter
}

type itemPaged struct {
	Item
	api.Paging
}

type historyInput struct {
	Item
	api.Paging
	NewestFirst bool `query:"newest_first" doc:"Start with the latest version."`
}

type lineageInput struct {
	Item
	Drawing
	Limit int `query:"limit" minimum:"1" maximum:"10000" doc:"Show only this many of the nearest ancestors, and as many descendants."`
}

type conflictList struct {
	Scope
	api.Paging
	AsOf string `query:"as_of" doc:"RFC 3339 or a date. List the conflicts of that time; a page may then be short and have a next one."`
}

func (s *server) memoryRoutes() {
	serveCreating(s, route{id: "remember", pattern: "POST memories", summary: "Create, corroborate or edit a memory"},
		func(ctx context.Context, in *withBody[api.Statement]) (api.Memory, bool, error) {
			return s.Remember.State(ctx, in.Namespace, in.Body)
		})
	serve(s, route{id: "remember-batch", pattern: "POST memories/batch", summary: "Write several memories, all or none"},
		func(ctx context.Context, in *withBody[api.Batch]) (api.BatchResult, error) {
			return s.Remember.Batch(ctx, in.Namespace, in.Body)
		})
	serve(s, route{id: "list-memories", pattern: "GET memories", summary: "List memories, oldest first"},
		func(ctx context.Context, in *memoryList) (api.Page[api.Memory], error) {
			return s.Inspect.Memories(ctx, in.Namespace, in.MemoryFilter, in.Paging)
		})
	serve(s, route{id: "get-memory", pattern: "GET memories/{id}", summary: "Read a memory"},
		func(ctx context.Context, in *Item) (api.Memory, error) {
			return s.Inspect.Memory(ctx, in.Namespace, in.ID)
		})
	serve(s, route{id: "patch-memory", pattern: "PATCH memories/{id}", summary: "Replace a memory's tags or metadata"},
		func(ctx context.Context, in *itemWithBody[api.Patch]) (api.Memory, error) {
			return s.Remember.Patch(ctx, in.Namespace, in.ID, in.Body)
		})
	serve(s, route{id: "corroborate", pattern: "POST memories/{id}/corroborate", summary: "State a memory's current text from another source"},
		func(ctx context.Context, in *itemWithBody[api.Origin]) (api.Memory, error) {
			return s.Remember.Corroborate(ctx, in.Namespace, in.ID, in.Body)
		})
	serve(s, route{id: "history", pattern: "GET memories/{id}/history", summary: "List a memory's versions, oldest first"},
		func(ctx context.Context, in *historyInput) (api.Page[api.Event], error) {
			if in.NewestFirst {
				return s.Inspect.HistoryNewestFirst(ctx, in.Namespace, in.ID, in.Paging)
			}
			return s.Inspect.History(ctx, in.Namespace, in.ID, in.Paging)
		})
	serve(s, route{id: "rivals", pattern: "GET memories/{id}/rivals", summary: "List the memories that give a memory's claim key another value, strongest first"},
		func(ctx context.Context, in *itemPaged) (api.Page[api.Memory], error) {
			return s.Inspect.Rivals(ctx, in.Namespace, in.ID, in.Paging)
		})
	serve(s, route{id: "list-memory-sources", pattern: "GET memories/{id}/sources", summary: "List all of a memory's sources"},
		func(ctx context.Context, in *itemPaged) (api.Page[api.MemorySource], error) {
			return s.Inspect.SourcesOf(ctx, in.Namespace, in.ID, in.Paging)
		})
	serveDrawable(s, route{id: "lineage", pattern: "GET memories/{id}/lineage", summary: "Show a memory's ancestors and descendants"},
		func(ctx context.Context, in *lineageInput) (api.Lineage, error) {
			lineage, err := s.Inspect.Lineage(ctx, in.Namespace, in.ID)
			return nearest(lineage, in.ID, in.Limit), err
		}, drawLineage)
	serve(s, route{id: "search", pattern: "POST search", need: need{role: access.Read}, summary: "Find memories by meaning and keywords"},
		func(ctx context.Context, in *withBody[api.Search]) (api.SearchResult, error) {
			return s.Recall.Search(ctx, in.Namespace, in.Body)
		})
	serve(s, route{id: "list-conflicts", pattern: "GET conflicts", summary: "List the claim keys that have an outranked memory"},
		func(ctx context.Context, in *conflictList) (api.Page[api.Conflict], error) {
			return s.Inspect.ConflictsAsOf(ctx, in.Namespace, in.AsOf, in.Paging)
		})
	serve(s, route{id: "list-sources", pattern: "GET sources", summary: "List sources"},
		func(ctx context.Context, in *paged) (api.Page[api.Source], error) {
			return s.Inspect.Sources(ctx, in.Namespace, in.Paging)
		})
	serve(s, route{id: "get-source", pattern: "GET sources/{id}", summary: "Read a source"},
		func(ctx context.Context, in *Item) (api.Source, error) {
			return s.Inspect.Source(ctx, in.Namespace, in.ID)
		})
}

func drawLineage(g *diagram.Graph, in *lineageInput, l api.Lineage) {
	for _, ids := range [][]string{l.Ancestors, {in.ID}, l.Descendants} {
		for _, id := range ids {
			g.Node(id, id)
		}
	}
	for _, e := range l.Edges {
		g.Edge(e.Child, e.Parent, "derived from", false)
	}
	if l.Truncated {
		g.Node("", "… more than can be shown")
	}
}
