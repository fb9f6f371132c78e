package httpapi

import (
	"context"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/access"
	"github.com/stemma-memory/stemma/internal/text"
)

// scanTimeout is for a route that may read all of a namespace.
const scanTimeout = 30 * time.Minute

// among returns whether a namespace fits a request's glob, and the key has a role in it.
func among(ctx context.Context, across api.Across, role access.Role) (func(namespace string) bool, error) {
	return func(namespace string) bool {
		return access.Matches(across.Namespaces, namespace) && grantsOf(ctx).Allows(role, namespace)
	}, text.CheckName("namespaces", across.Namespaces)
}

func (s *server) selectionRoutes() {
	serve(s, route{id: "find", pattern: "POST find", need: need{role: access.Read}, timeout: scanTimeout, summary: "List exactly the memories that a selector selects"},
		func(ctx context.Context, in *withBody[api.Finding]) (api.Page[api.Found], error) {
			return s.Inspect.Find(ctx, in.Namespace, in.Body)
		})
	serve(s, route{id: "forget", pattern: "POST forget", summary: "Forget the memories that a selector selects"},
		func(ctx context.Context, in *withBody[api.Forgetting]) (api.Forgotten, error) {
			return s.forgetter(ctx, in.Body.DryRun, in.Body.Terms).Select(ctx, in.Namespace, in.Body)
		})
	serve(s, route{id: "find-across", pattern: "POST /v1/find", need: need{role: access.Read}, timeout: longTimeout, summary: "Find in the namespaces that the key may read"},
		func(ctx context.Context, in *struct{ Body api.FindingAcross }) (api.Page[api.Found], error) {
			wanted, err := among(ctx, in.Body.Across, access.Read)
			if err != nil {
				return api.Page[api.Found]{}, err
			}
			return s.Inspect.FindAcross(ctx, wanted, in.Body.Finding)
		})
	serve(s, route{id: "forget-across", pattern: "POST /v1/forget", need: need{role: access.Write, anywhere: true}, timeout: longTimeout,
		summary: "Forget in the namespaces that the key may write"},
		func(ctx context.Context, in *struct{ Body api.ForgettingAcross }) (api.ForgottenAcross, error) {
			wanted, err := among(ctx, in.Body.Across, access.Write)
			if err != nil {
				return api.ForgottenAcross{}, err
			}
			return s.forgetter(ctx, in.Body.DryRun, in.Body.Terms).SelectAcross(ctx, wanted, in.Body.Forgetting)
		})
}
