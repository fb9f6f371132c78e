package httpapi

import (
	"context"
	"net/http"
	"sync"

	"github.com/danielgtaylor/huma/v2"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/access"
	"github.com/stemma-memory/stemma/internal/version"
)

type readiness struct {
	Status     int
	RetryAfter string `header:"Retry-After"`
	Body       api.Readiness
}

func (s *server) serviceRoutes() {
	serve(s, route{id: "health", pattern: "GET /healthz", need: need{open: true}, summary: "Say that the process is alive"},
		func(context.Context, *struct{}) (api.Health, error) {
			return api.Health{Status: "ok", Version: version.Version}, nil
		})

	register(s, route{id: "readiness", pattern: "GET /readyz", need: need{open: true}, summary: "Say what works",
		responses: map[string]*huma.Response{"503": jsonResponse[api.Readiness](s, "Down")}},
		func(ctx context.Context, _ *struct{}) (*readiness, error) {
			r := s.Monitor.Readiness(ctx)
			if r.Status == "down" {
				return &readiness{http.StatusServiceUnavailable, "1", r}, nil
			}
			return &readiness{Status: http.StatusOK, Body: r}, nil
		})

	document := sync.OnceValues(func() ([]byte, error) { return publish(s.api.OpenAPI()) })
	serve(s, route{id: "openapi", pattern: "GET /openapi.json", summary: "Describe this API"},
		func(context.Context, *struct{}) (api.Object, error) { return document() })

	serve(s, route{id: "list-namespaces", pattern: "GET /v1/namespaces", summary: "List the namespaces that hold anything"},
		func(ctx context.Context, in *api.Paging) (api.Page[api.Namespace], error) {
			return s.Inspect.Namespaces(ctx, func(namespace string) bool { return grantsOf(ctx).Allows(access.Read, namespace) }, *in)
		})

	serve(s, route{id: "get-key", pattern: "GET /v1/key", summary: "Say what the caller's key may do in a namespace"},
		func(ctx context.Context, in *keyQuery) (api.Key, error) {
			return api.Key{Actor: access.ActorOf(ctx), Role: grantsOf(ctx).RoleIn(in.Namespace).String()}, nil
		})

	serve(s, route{id: "stats", pattern: "GET stats", summary: "Count what a namespace holds", timeout: scanTimeout},
		func(ctx context.Context, in *statsQuery) (api.Stats, error) {
			if in.Fresh {
				return s.Inspect.FreshStats(ctx, in.Namespace)
			}
			return s.Inspect.Stats(ctx, in.Namespace)
		})
}

type statsQuery struct {
	Scope
	Fresh bool `query:"fresh" doc:"Count anew, even if the namespace is large enough for its counts to be kept."`
}

type keyQuery struct {
	Namespace string `query:"namespace" doc:"Without one, the role is that in every namespace."`
}
