package httpapi

import (
	"cmp"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"

	"github.com/stemma-memory/stemma/internal/access"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/mcpapi"
)

// mount serves a handler that speaks a protocol of its own, and lists it in the OpenAPI document. Any key may reach it.
func (s *server) mount(engine *gin.Engine, op huma.Operation, handler http.Handler) {
	engine.Handle(op.Method, op.Path, gin.WrapH(handler))
	s.declare(op.Method, op.Path, need{role: access.Read})
	s.api.OpenAPI().AddOperation(&op)
}

func (s *server) mountRoutes(engine *gin.Engine, defaultNamespace string) {
	text := map[string]*huma.MediaType{"text/plain": {Schema: &huma.Schema{Type: huma.TypeString}}}
	s.mount(engine, huma.Operation{
		OperationID: "metrics", Method: http.MethodGet, Path: "/metrics", Summary: "Report metrics for Prometheus",
		Responses: map[string]*huma.Response{"200": {Description: "OK", Content: text}, "default": s.problemResponse()},
	}, s.metrics.Handler(s.Monitor.Backlog))

	// The tools call the routes, with the caller's key, so they can do no more than it may.
	tools := mcpapi.Handler(engine, func(r *http.Request) string {
		return cmp.Or(r.URL.Query().Get("namespace"), grantsOf(r.Context()).Only(), defaultNamespace, "default")
	})
	s.mount(engine, huma.Operation{
		OperationID: "mcp", Method: http.MethodPost, Path: "/mcp", Summary: "Serve the Model Context Protocol over streamable HTTP",
		Parameters: []*huma.Param{{Name: "namespace", In: "query", Schema: &huma.Schema{Type: huma.TypeString}}},
		Responses:  map[string]*huma.Response{"default": {Description: "As that protocol has it"}},
	}, onlyQuery("namespace", tools))
}

// onlyQuery refuses other parameters: a misspelt namespace must not mean the default one.
func onlyQuery(allowed string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name := range r.URL.Query() {
			if name != allowed {
				writeProblem(w, problem.Invalidf(name, "is not a parameter of this route, which takes only %s", allowed))
				return
			}
		}
		next.ServeHTTP(w, r)
	})
}
