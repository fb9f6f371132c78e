// Package httpapi serves the service over HTTP. The OpenAPI document is made
// from the same declarations that route and validate requests.
package httpapi

import (
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"reflect"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/access"
	"github.com/stemma-memory/stemma/internal/admission"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/version"
	"github.com/stemma-memory/stemma/metrics"
	"github.com/stemma-memory/stemma/service"
)

const (
	stallTimeout   = time.Minute
	queueTimeout   = 30 * time.Second
	requestTimeout = time.Minute
	inNamespace    = "/v1/namespaces/{ns}"
)

// These libraries keep their settings in globals.
func init() {
	gin.SetMode(gin.ReleaseMode)
	huma.DefaultArrayNullable = false
	huma.ValidateStrictCasing = true
	huma.NewError = fromHuma
}

// Config holds what the handler serves.
type Config struct {
	Service *service.Service
	Logger  *slog.Logger
	// Without Keys, only local callers are served, and may do anything.
	Keys access.Keys
	// Metrics may be nil.
	Metrics *metrics.Metrics
	// MCPNamespace is that of an MCP client whose URL and key name none.
	MCPNamespace string
	// StallTimeout is how long a body or a reply may make no progress. It defaults to a minute.
	StallTimeout time.Duration
	// QueueTimeout is how long a request may wait for its turn to run. It defaults to 30 seconds.
	QueueTimeout time.Duration
}

type server struct {
	*service.Service
	api  huma.API
	log  *slog.Logger
	keys access.Keys
	// needs holds that of each method and path.
	needs   map[string]need
	metrics *metrics.Metrics

	gate         *admission.Gate
	stallTimeout time.Duration
}

// New returns the handler of every route.
func New(c Config) http.Handler {
	engine := gin.New()
	// An id may hold an encoded slash. Gin's own unescaping would turn + into a space.
	engine.UseEscapedPath, engine.UnescapePathValues = true, false
	engine.RedirectTrailingSlash, engine.HandleMethodNotAllowed = false, true

	s := &server{Service: c.Service, log: c.Logger, keys: c.Keys, needs: map[string]need{}, metrics: cmp.Or(c.Metrics, metrics.New())}
	s.gate = admission.NewGate(cmp.Or(c.QueueTimeout, queueTimeout))
	s.stallTimeout = cmp.Or(c.StallTimeout, stallTimeout)
	engine.Use(s.closeStalled, s.observe, decodePath, s.guard, normalise)
	engine.NoRoute(func(c *gin.Context) {
		refuse(c, problem.New(problem.NotFound, "path: there is no such route; see /openapi.json, and write a / in an id as %%2F"))
	})
	engine.NoMethod(func(c *gin.Context) {
		refuse(c, problem.New(problem.WrongMethod, "method: this route takes %s", c.Writer.Header().Get("Allow")))
	})

	s.api = humagin.New(engine, humaConfig())
	s.serviceRoutes()
	s.memoryRoutes()
	s.conversationRoutes()
	s.forgetRoutes()
	s.selectionRoutes()
	s.recallRoutes()
	s.graphRoutes()
	s.transferRoutes()
	s.adminRoutes()
	s.mountRoutes(engine, c.MCPNamespace)
	s.inspectorRoutes(engine)
	return engine
}

func humaConfig() huma.Config {
	config := huma.DefaultConfig("Stemma", version.Version)
	config.Info.Description = "Memory for AI agents that knows where it came from, and can forget it."
	config.Info.License = &huma.License{Name: "Apache-2.0", Identifier: "Apache-2.0"}
	config.OpenAPIPath, config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", "", nil
	config.RejectUnknownQueryParameters = true
	config.Formats = map[string]huma.Format{"application/json": jsonFormat, "json": jsonFormat}
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[api.Object](), reflect.TypeFor[map[string]any]())
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[api.Raw](), reflect.TypeFor[json.RawMessage]())
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[reply](), reflect.TypeFor[api.Problem]())
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"key": {Type: "http", Scheme: "bearer", Description: "Needed if the service has keys."}}
	config.Security = []map[string][]string{{"key": {}}}
	return config
}

// route declares an operation.
type route struct {
	id string
	// pattern is a method and a path. A path that does not start with a slash is in a namespace.
	pattern string
	summary string
	// need is by default the role read for GET, and write for other methods.
	need need
	// timeout replaces requestTimeout.
	timeout time.Duration
	// streams is true if the body or the reply has no limit, and is read or written while the work goes on.
	streams bool
	// responses are those that the output type does not imply.
	responses map[string]*huma.Response
}

// Scope is the namespace of a route.
type Scope struct {
	Namespace string `path:"ns" doc:"The tenant."`
}

// Item is a route's namespace and id.
type Item struct {
	Scope
	ID string `path:"id"`
}

type withBody[T any] struct {
	Scope
	Body T
}

type itemWithBody[T any] struct {
	Item
	Body T
}

type paged struct {
	Scope
	api.Paging
}

type jsonOutput[T any] struct {
	Body T
}

type statusOutput[T any] struct {
	Status int
	Body   T
}

// serve registers an operation that answers 200 with JSON.
func serve[In, Out any](s *server, r route, do func(context.Context, *In) (Out, error)) {
	register(s, r, func(ctx context.Context, in *In) (*jsonOutput[Out], error) {
		out, err := do(ctx, in)
		return &jsonOutput[Out]{out}, err
	})
}

// serveCreating registers an operation that answers 201 if it created what it returns.
func serveCreating[In, Out any](s *server, r route, do func(context.Context, *In) (Out, bool, error)) {
	r.responses = map[string]*huma.Response{"201": jsonResponse[Out](s, "Created")}
	register(s, r, func(ctx context.Context, in *In) (*statusOutput[Out], error) {
		out, created, err := do(ctx, in)
		if created {
			return &statusOutput[Out]{http.StatusCreated, out}, err
		}
		return &statusOutput[Out]{http.StatusOK, out}, err
	})
}

func jsonResponse[T any](s *server, description string) *huma.Response {
	return &huma.Response{Description: description, Content: map[string]*huma.MediaType{"application/json": {Schema: schemaOf[T](s)}}}
}

func (s *server) problemResponse() *huma.Response {
	return &huma.Response{Description: "An error", Content: map[string]*huma.MediaType{problemJSON: {Schema: schemaOf[api.Problem](s)}}}
}

func schemaOf[T any](s *server) *huma.Schema {
	return s.api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[T](), true, "")
}

func register[In, Out any](s *server, r route, do func(context.Context, *In) (*Out, error)) {
	method, path, _ := strings.Cut(r.pattern, " ")
	if !strings.HasPrefix(path, "/") {
		path = inNamespace + "/" + path
	}
	if r.responses == nil {
		r.responses = map[string]*huma.Response{}
	}
	r.responses["default"] = s.problemResponse()
	if r.need.role == 0 && method == http.MethodGet {
		r.need.role = access.Read
	}
	r.need.role = cmp.Or(r.need.role, access.Write)
	s.declare(method, path, r.need)
	description, security := "Needs the role "+r.need.role.String()+".", []map[string][]string(nil)
	if r.need.open {
		description, security = "Needs no key.", []map[string][]string{{}}
	}

	huma.Register(s.api, huma.Operation{
		OperationID: r.id, Method: method, Path: path, Summary: r.summary, Description: description, Security: security, Responses: r.responses,
		DefaultStatus: http.StatusOK,
		// A body has been read and validated when huma gets it.
		Middlewares: huma.Middlewares{s.admit(r, reflect.TypeFor[In]())}, SkipValidateBody: true, MaxBodyBytes: -1, BodyReadTimeout: -1,
	}, func(ctx context.Context, in *In) (*Out, error) {
		if ticket := admission.TicketOf(ctx); ticket != nil {
			ticket.StopComputing()
		}
		ctx, cancel := context.WithTimeout(ctx, cmp.Or(r.timeout, requestTimeout))
		defer cancel()
		ctx, release := s.Monitor.WhileUp(ctx)
		defer release()
		out, err := do(ctx, in)
		if err != nil {
			return nil, s.explain(r.id, err)
		}
		return out, nil
	})
}
