package httpapi

import (
	"bytes"
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/stemma-memory/stemma/internal/admission"
	"github.com/stemma-memory/stemma/internal/diagram"
)

// Drawing lets a route answer with a diagram.
type Drawing struct {
	Format string `query:"format" enum:"json,mermaid,dot" default:"json"`
}

func (d Drawing) format() string { return d.Format }

type rawOutput struct {
	ContentType string `header:"Content-Type"`
	Body        []byte
}

const (
	mermaidType = "text/plain"
	dotType     = "text/vnd.graphviz"
	utf8Charset = "; charset=utf-8"
)

// serveDrawable registers an operation that answers with JSON or with a diagram of it.
func serveDrawable[In interface{ format() string }, Out any](s *server, r route, do func(context.Context, *In) (Out, error), draw func(*diagram.Graph, *In, Out)) {
	ok := jsonResponse[Out](s, "OK")
	for _, contentType := range []string{mermaidType, dotType} {
		ok.Content[contentType] = &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString}}
	}
	r.responses = map[string]*huma.Response{"200": ok}

	register(s, r, func(ctx context.Context, in *In) (*rawOutput, error) {
		out, err := do(ctx, in)
		if err != nil {
			return nil, err
		}
		admission.TicketOf(ctx).StartComputing()
		if (*in).format() == "json" {
			var body bytes.Buffer
			err := jsonFormat.Marshal(&body, out)
			return &rawOutput{"application/json", body.Bytes()}, err
		}
		var g diagram.Graph
		if draw(&g, in, out); (*in).format() == "dot" {
			return &rawOutput{dotType + utf8Charset, []byte(g.DOT())}, nil
		}
		return &rawOutput{mermaidType + utf8Charset, []byte(g.Mermaid())}, nil
	})
}
