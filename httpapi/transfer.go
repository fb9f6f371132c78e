package httpapi

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/stemma-memory/stemma/api"
)

const jsonLines = "application/x-ndjson"

// upload hands a route its body unread.
type upload struct {
	Scope
	body io.Reader
}

// Resolve implements huma.Resolver.
func (u *upload) Resolve(ctx huma.Context) []error {
	u.body = patientReader{ctx}
	return nil
}

// patientReader bounds each wait for the sender, and not the whole upload.
type patientReader struct{ ctx huma.Context }

func (r patientReader) Read(p []byte) (int, error) {
	_ = r.ctx.SetReadDeadline(time.Now().Add(requestTimeout)) // A connection that has no deadlines can't stall either.
	n, err := r.ctx.BodyReader().Read(p)
	// The server takes a deadline that passes during the work for a hang-up.
	_ = r.ctx.SetReadDeadline(time.Time{})
	return n, err
}

func (s *server) transferRoutes() {
	lines := map[string]*huma.MediaType{jsonLines: {Schema: &huma.Schema{Type: huma.TypeString}}}
	register(s, route{id: "export", pattern: "GET export", summary: "Stream all that a namespace holds, as JSON Lines",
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

	serve(s, route{id: "import", pattern: "POST import", summary: "Read an export, or lines that are each a memory", timeout: longTimeout},
		func(ctx context.Context, in *upload) (api.Imported, error) {
			return s.Transfer.Import(ctx, in.Namespace, in.body)
		})
	// Declared afterwards, or huma would read the body itself.
	s.api.OpenAPI().Paths[inNamespace+"/import"].Post.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{
		jsonLines: lines[jsonLines], "application/octet-stream": {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}},
	}}
}
