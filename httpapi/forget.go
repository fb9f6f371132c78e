package httpapi

import (
	"cmp"
	"context"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/access"
)

type deletion struct {
	Item
	api.Deletion
}

// Preview lets a DELETE only say what it would remove.
type Preview struct {
	DryRun bool `query:"dry_run" doc:"Change nothing."`
}

type erasure struct {
	Scope
	Preview
}

func (s *server) forgetRoutes() {
	serve(s, route{id: "delete-memory", pattern: "DELETE memories/{id}", summary: "Forget a memory, or it and its descendants"},
		func(ctx context.Context, in *deletion) (api.Forgotten, error) {
			return s.Forget.Delete(ctx, in.Namespace, in.ID, in.Deletion)
		})
	serve(s, route{id: "revoke-source", pattern: "POST sources/{id}/revoke", summary: "Forget all that came from a source, and block it"},
		func(ctx context.Context, in *itemWithBody[*api.Revocation]) (api.Forgotten, error) {
			return s.Forget.Revoke(ctx, in.Namespace, in.ID, *cmp.Or(in.Body, &api.Revocation{}))
		})
	serve(s, route{id: "restore-source", pattern: "POST sources/{id}/restore", summary: "Let a revoked source write again"},
		func(ctx context.Context, in *itemWithBody[*noOptions]) (api.Source, error) {
			return s.Forget.Restore(ctx, in.Namespace, in.ID)
		})
	serve(s, route{id: "prune", pattern: "POST prune", summary: "Forget the memories whose confidence has faded"},
		func(ctx context.Context, in *withBody[*api.Pruning]) (api.Forgotten, error) {
			return s.Forget.Prune(ctx, in.Namespace, cmp.Or(in.Body, &api.Pruning{}).DryRun)
		})
	serve(s, route{id: "erase-namespace", pattern: "DELETE " + inNamespace, need: need{role: access.Admin}, summary: "Forget all that a namespace holds"},
		func(ctx context.Context, in *erasure) (api.Forgotten, error) {
			return s.Forget.Erase(ctx, in.Namespace, in.DryRun)
		})
	serve(s, route{id: "list-receipts", pattern: "GET receipts", summary: "List receipts, oldest first"},
		func(ctx context.Context, in *paged) (api.Page[api.Receipt], error) {
			return s.Inspect.Receipts(ctx, in.Namespace, in.Paging)
		})
	serve(s, route{id: "get-receipt", pattern: "GET receipts/{id}", summary: "Read a receipt"},
		func(ctx context.Context, in *Item) (api.Receipt, error) {
			return s.Inspect.Receipt(ctx, in.Namespace, in.ID)
		})
}

// noOptions is the body of a route that takes none, so that a dry_run sent to it is refused.
type noOptions struct{}
