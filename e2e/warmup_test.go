package e2e

import (
	"regexp"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

// The service only logs a warm-up that fails, so no other test would notice.
func TestTheWarmUpRunsAndStoresNothing(t *testing.T) {
	s := apitest.Start(t, apitest.Servers(t))
	equal(t, "a round went through", regexp.MustCompile(`msg="warming up" took=\S+ error=<nil>`).MatchString(s.Log.String()), true)
	equal(t, "the namespaces", apitest.All[api.Namespace](s.Client, "/v1/namespaces"), nil)
}
