package httpapi

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/access"
	"github.com/stemma-memory/stemma/internal/admission"
	"github.com/stemma-memory/stemma/internal/problem"
)

const jsonLines = "application/x-ndjson"

// imported keeps the name that the reply's schema has in generated clients.
type imported api.ImportReport

// Upload hands a route its body unread.
type Upload struct{ body io.Reader }

// Resolve implements huma.Resolver.
func (u *Upload) Resolve(ctx huma.Context) []error {
	u.body = admission.TicketOf(ctx.Context()).Lines(ctx.BodyReader())
	return nil
}

type importInput struct {
	Scope
	Upload
	Resurrect bool `query:"resurrect" doc:"Also bring back what the journal says has been forgotten. Needs the role admin."`
}

// linesContent also calls the lines binary, for the client generators that do not know JSON Lines.
func linesContent() map[string]*huma.MediaType {
	return map[string]*huma.MediaType{
		jsonLines:                  {Schema: &huma.Schema{Type: huma.TypeString}},
		"application/octet-stream": {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}},
	}
}

// serveLines registers an operation that streams JSON Lines. open returns what writes them.
func serveLines[In any](s *server, r route, open func(context.Context, *In) (func(context.Context, io.Writer) error, error)) {
	r.streams = true
	r.responses = map[string]*huma.Response{"200": {Description: "OK", Content: linesContent()}}
	register(s, r, func(ctx context.Context, in *In) (*huma.StreamResponse, error) {
		write, err := open(ctx, in)
		return &huma.StreamResponse{Body: func(ctx huma.Context) {
			ctx.SetHeader("Content-Type", jsonLines)
			if err := write(ctx.Context(), ctx.BodyWriter()); err != nil {
				if !errors.Is(ctx.Context().Err(), context.Canceled) {
					s.explain(r.id, err)
				}
				panic(http.ErrAbortHandler) // The status has gone out, so only a broken stream can tell the caller.
			}
		}}, err
	})
}

// takesLines declares the body of a POST that has been registered. Had it been declared before, huma would read it itself.
func (s *server) takesLines(path string) {
	s.api.OpenAPI().Paths[path].Post.RequestBody = &huma.RequestBody{Required: true, Content: linesContent()}
}

func (s *server) transferRoutes() {
	serveLines(s, route{id: "export", pattern: "GET export", summary: "Stream all that a namespace holds, as JSON Lines"},
		func(ctx context.Context, in *Scope) (func(context.Context, io.Writer) error, error) {
			return s.Transfer.Export(ctx, in.Namespace)
		})
	serve(s, route{id: "import", pattern: "POST import", summary: "Read an export, or lines that are each a memory", timeout: longTimeout, streams: true},
		func(ctx context.Context, in *importInput) (imported, error) {
			read := s.Transfer.ImportWithReport
			if in.Resurrect {
				if !grantsOf(ctx).Allows(access.Admin, in.Namespace) {
					return imported{}, problem.New(problem.Forbidden, "resurrect: needs a key with the role admin in this namespace")
				}
				read = s.Transfer.Resurrect
			}
			report, err := read(ctx, in.Namespace, in.body)
			return imported(report), cmp.Or(admission.TicketOf(ctx).Refusal(), err)
		})
	s.takesLines(inNamespace + "/import")
}
