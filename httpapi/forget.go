package httpapi

import (
	"cmp"
	"context"

	"github.com/stemma-memory/stemma/api"
)

type deletion struct {
	Item
	api.Deletion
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
}

// noOptions is the body of a route that takes none, so that a dry_run sent to it is refused.
type noOptions struct{}
