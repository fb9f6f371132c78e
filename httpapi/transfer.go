package httpapi

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/admission"
)

const jsonLines = "application/x-ndjson"

// imported keeps the name that the reply's schema has in generated clients.
type imported api.ImportReport

// upload hands a route its body unread.
type upload struct {
	Scope
	body io.Reader
}

// Resolve implements huma.Resolver.
func (u *upload) Resolve(ctx huma.Context) []error {
	u.body = admission.TicketOf(ctx.Context()).Lines(ctx.BodyReader())
	return nil
}

func (s *server) transferRoutes() {
	lines := map[string]*huma.MediaType{jsonLines: {Schema: &huma.Schema{Type: huma.TypeString}}}
	register(s, route{id: "export", pattern: "GET export", summary: "Stream all that a namespace holds, as JSON Lines", streams: true,
		responses: map[string]*huma.Response{"200": {Description: "OK", Content: lines}}},
		func(ctx context.Context, in *Scope) (*huma.StreamResponse, error) {
			export, err := s.Transfer.Export(ctx, in.Namespace)
			return &huma.StreamResponse{Body: func(ctx huma.Context) {
				ctx.SetHeader("Content-Type", jsonLines)
				if err := export(ctx.Context(), ctx.BodyWriter()); err != nil {
					if !errors.Is(ctx.Context().Err(), context.Canceled) {
						s.explain("export", err)
					}
					panic(http.ErrAbortHandler) // The status has gone out, so only a broken stream can tell the caller.
				}
			}}, err
		})

	serve(s, route{id: "import", pattern: "POST import", summary: "Read an export, or lines that are each a memory", timeout: longTimeout, streams: true},
		func(ctx context.Context, in *upload) (imported, error) {
			report, err := s.Transfer.ImportWithReport(ctx, in.Namespace, in.body)
			return imported(report), cmp.Or(admission.TicketOf(ctx).Refusal(), err)
		})
	// Declared afterwards, or huma would read the body itself.
	s.api.OpenAPI().Paths[inNamespace+"/import"].Post.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{
		jsonLines: lines[jsonLines], "application/octet-stream": {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}},
	}}
}
