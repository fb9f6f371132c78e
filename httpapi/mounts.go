package httpapi

import (
	"cmp"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"

	"github.com/stemma-memory/stemma/internal/access"
	"github.com/stemma-memory/stemma/internal/admission"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/mcpapi"
)

// mount serves a handler that speaks a protocol of its own, and lists it in the OpenAPI document. Any key may reach it.
func (s *server) mount(engine *gin.Engine, op huma.Operation, handler gin.HandlerFunc) {
	engine.Handle(op.Method, op.Path, handler)
	s.declare(op.Method, op.Path, need{role: access.Read})
	s.api.OpenAPI().AddOperation(&op)
}

func (s *server) mountRoutes(engine *gin.Engine, defaultNamespace string) {
	text := map[string]*huma.MediaType{"text/plain": {Schema: &huma.Schema{Type: huma.TypeString}}}
	s.mount(engine, huma.Operation{
		OperationID: "metrics", Method: http.MethodGet, Path: "/metrics", Summary: "Report metrics for Prometheus",
		Responses: map[string]*huma.Response{"200": {Description: "OK", Content: text}, "default": s.problemResponse()},
	}, s.serveMetrics())

	s.mount(engine, huma.Operation{
		OperationID: "mcp", Method: http.MethodPost, Path: "/mcp", Summary: "Serve the Model Context Protocol over streamable HTTP",
		Parameters: []*huma.Param{{Name: "namespace", In: "query", Schema: &huma.Schema{Type: huma.TypeString}}},
		Responses:  map[string]*huma.Response{"default": {Description: "As that protocol has it"}},
	}, s.serveMCP(engine, defaultNamespace))
}

// serveMetrics takes no slot, so that it can report on a service that has none left.
func (s *server) serveMetrics() gin.HandlerFunc {
	report := s.metrics.Handler(s.Monitor.Backlog)
	return func(c *gin.Context) {
		ticket := s.enter(c, "", admission.Relay)
		defer ticket.Close()
		s.metrics.Admission(s.gate.Report())
		s.metrics.Jobs(s.Monitor.Jobs(c.Request.Context()))
		report.ServeHTTP(c.Writer, c.Request)
	}
}

// serveMCP serves tools that call the routes with the caller's key, so they can do no more than it may.
func (s *server) serveMCP(routes http.Handler, defaultNamespace string) gin.HandlerFunc {
	namespaceOf := func(r *http.Request) string {
		return cmp.Or(r.URL.Query().Get("namespace"), grantsOf(r.Context()).Only(), defaultNamespace, "default")
	}
	tools := mcpapi.Handler(routes, namespaceOf)
	return func(c *gin.Context) {
		// A misspelt namespace must not mean the default one.
		if err := cmp.Or(checkOrigin(c.Request), checkOnlyQuery(c.Request, "namespace")); err != nil {
			refuse(c, err)
			return
		}
		namespace := namespaceOf(c.Request)
		if !grantsOf(c.Request.Context()).Allows(access.Read, namespace) {
			namespace = "" // The key must not use up the share of a namespace that is not its own.
		}
		ticket := s.enter(c, namespace, admission.Relay)
		defer ticket.Close()
		if _, err := receive(c, ticket); err != nil {
			refuse(c, err)
			return
		}
		tools.ServeHTTP(c.Writer, c.Request)
	}
}

func checkOnlyQuery(r *http.Request, allowed string) error {
	for name := range r.URL.Query() {
		if name != allowed {
			return problem.Invalidf(name, "is not a parameter of this route, which takes only %s", allowed)
		}
	}
	return nil
}
