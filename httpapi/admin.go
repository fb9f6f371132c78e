package httpapi

import (
	"cmp"
	"context"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/access"
)

// longTimeout is for routes whose work grows with all that is stored.
const longTimeout = 6 * time.Hour

func (s *server) adminRoutes() {
	serve(s, route{id: "verify", pattern: "POST /v1/admin/verify", need: need{role: access.Admin}, summary: "Compare the index with the record", timeout: longTimeout},
		func(ctx context.Context, in *struct{ Body *api.Verification }) (api.Drift, error) {
			return s.Admin.Verify(ctx, cmp.Or(in.Body, &api.Verification{}).Repair)
		})
	serve(s, route{id: "reindex", pattern: "POST /v1/admin/reindex", need: need{role: access.Admin}, summary: "Rebuild the index while search goes on", timeout: longTimeout},
		func(ctx context.Context, _ *struct{ Body *noOptions }) (api.Reindexing, error) {
			return s.Admin.Reindex(ctx)
		})
}
