package httpapi

import (
	"cmp"
	"context"
	"io"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/access"
	"github.com/stemma-memory/stemma/internal/admission"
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
	serveLines(s, route{id: "read-journal", pattern: "GET /v1/admin/journal", need: need{role: access.Admin}, summary: "Stream the journal of what has been forgotten"},
		func(ctx context.Context, _ *struct{}) (func(context.Context, io.Writer) error, error) {
			lines, err := s.Journal.Lines(ctx)
			return func(_ context.Context, w io.Writer) error {
				_, err := io.Copy(w, lines)
				return err
			}, err
		})
	serve(s, route{id: "apply-journal", pattern: "POST /v1/admin/journal", need: need{role: access.Admin}, summary: "Forget what the lines of a journal name",
		timeout: longTimeout, streams: true},
		func(ctx context.Context, in *Upload) (api.JournalApplied, error) {
			applied, err := s.Journal.Apply(ctx, in.body)
			return applied, cmp.Or(admission.TicketOf(ctx).Refusal(), err)
		})
	s.takesLines("/v1/admin/journal")
}
