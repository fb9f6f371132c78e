package e2e

import (
	"fmt"
	"net/url"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/access"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

func TestMemoriesAreListedNewestFirstAndByMetadata(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores)
		s.Remember(many(5, func(i int) api.Statement {
			statement := says(name("s", i%2), name("m", i), name("text ", i))
			statement.Metadata, statement.Claim = api.Object(fmt.Sprintf(`{"n": %d}`, i)), &api.Claim{Key: name("k", i/3), Value: "v"}
			return statement
		})...)
		for query, want := range map[string][]string{
			"":             {"m4", "m3", "m2", "m1", "m0"},
			"source_id=s0": {"m4", "m2", "m0"},
			"claim_key=k0": {"m2", "m1", "m0"},
			"filter=" + url.QueryEscape(`{"n": {"in": [0, 1, 4]}}`): {"m4", "m1", "m0"},
		} {
			path := "memories?newest_first=true&" + query
			first := apitest.Call[api.Page[api.Memory]](s.Client, "GET", path+"&limit=2", nil)
			rest := apitest.Call[api.Page[api.Memory]](s.Client, "GET", path+"&cursor="+first.NextCursor, nil)
			equal(t, query, ids(append(first.Items, rest.Items...)), want)
		}
		for _, filter := range []string{"{", "[1]", "7", `{"n": {"near": 1}}`} {
			equal(t, filter, refusalOf(s.Client, "GET", "memories?filter="+url.QueryEscape(filter), nil).Code, "invalid")
		}
	})
}

func TestAKeySaysWhatItMayDo(t *testing.T) {
	s := apitest.NewServer(t, apitest.Embedded(t))
	keys, err := access.ParseKeys("secret:read@dana:team-*,secret:write@dana:team-a")
	if err != nil {
		t.Fatal(err)
	}
	s.HTTP.Keys, s.Key = keys, "secret"
	s.Restart()
	for namespace, role := range map[string]string{"team-a": "write", "team-b": "read", "other": "", "": ""} {
		equal(t, namespace, apitest.Call[api.Key](s.Client, "GET", "/v1/key?namespace="+namespace, nil), api.Key{Actor: "dana", Role: role})
	}
}
