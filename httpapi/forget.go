package httpapi

import (
	"cmp"
	"context"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/access"
	"github.com/stemma-memory/stemma/service"
)

type deletion struct {
	Item
	api.Deletion
}

// Preview lets a DELETE only say what it would remove.
type Preview struct {
	DryRun bool `query:"dry_run" doc:"Change nothing."`
	api.Terms
}

type erasure struct {
	Scope
	Preview
}

// forgetter returns one for a request's terms, and has the log mark a dry run.
func (s *server) forgetter(ctx context.Context, dryRun bool, terms api.Terms) *service.Forget {
	noteOf(ctx).dryRun = dryRun
	return s.Forget.On(terms)
}

func (s *server) forgetRoutes() {
	serve(s, route{id: "delete-memory", pattern: "DELETE memories/{id}", summary: "Forget a memory, or it and its descendants"},
		func(ctx context.Context, in *deletion) (api.Forgotten, error) {
			return s.forgetter(ctx, in.DryRun, in.Terms).Delete(ctx, in.Namespace, in.ID, in.Deletion)
		})
	serve(s, route{id: "revoke-source", pattern: "POST sources/{id}/revoke", summary: "Forget all that came from a source, and block it"},
		func(ctx context.Context, in *itemWithBody[*api.Revocation]) (api.Forgotten, error) {
			r := *cmp.Or(in.Body, &api.Revocation{})
			return s.forgetter(ctx, r.DryRun, r.Terms).Revoke(ctx, in.Namespace, in.ID, r)
		})
	serve(s, route{id: "restore-source", pattern: "POST sources/{id}/restore", summary: "Let a revoked source write again"},
		func(ctx context.Context, in *itemWithBody[*noOptions]) (api.Source, error) {
			return s.Forget.Restore(ctx, in.Namespace, in.ID)
		})
	serve(s, route{id: "prune", pattern: "POST prune", summary: "Forget the memories whose confidence has faded"},
		func(ctx context.Context, in *withBody[*api.Pruning]) (api.Forgotten, error) {
			p := cmp.Or(in.Body, &api.Pruning{})
			return s.forgetter(ctx, p.DryRun, p.Terms).Prune(ctx, in.Namespace, p.DryRun)
		})
	serve(s, route{id: "erase-namespace", pattern: "DELETE " + inNamespace, need: need{role: access.Admin}, summary: "Forget all that a namespace holds"},
		func(ctx context.Context, in *erasure) (api.Forgotten, error) {
			return s.forgetter(ctx, in.DryRun, in.Terms).Erase(ctx, in.Namespace, in.DryRun)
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
