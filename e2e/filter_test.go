package e2e

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service"
)

func withMetadata(id, text, metadata string) api.Statement {
	statement := says("chat-"+id, id, text)
	statement.Metadata = api.Object(metadata)
	return statement
}

func TestFilterOperatorsFindWhatIsFarFromTheQuery(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores)
		s.Remember(many(300, func(i int) api.Statement {
			return withMetadata(name("near", i), fmt.Sprint("window seat ", i), `{"categories": ["travel"], "price": 0.7, "order": 9007199254740992, "seen": true}`)
		})...)
		s.Remember(withMetadata("far", "nothing alike", `{"categories": ["food", "家"], "price": 0.71, "order": 9007199254740993, "note": null}`))
		s.AwaitIndexed()
		find := func(filter string) []string {
			return s.Find(api.Search{Query: "window seat", Filter: api.Object(filter), Touch: new(false)})
		}
		for _, filter := range []string{
			`{"categories": "food"}`, `{"categories": {"in": ["art", "家"]}}`, `{"categories": {"ne": "travel"}}`,
			`{"note": {"exists": true}}`, `{"seen": {"exists": false}}`, `{"price": {"gt": 0.7, "lte": 1}}`,
			// The index can't tell these numbers apart.
			`{"order": {"gt": 9007199254740992}}`,
		} {
			equal(t, filter, find(filter), []string{"far"})
		}

		apitest.Call[api.Memory](s.Client, "PATCH", "memories/far", `{"metadata": {"price": -3}}`)
		s.Restart()
		equal(t, "the old price", find(`{"price": {"gt": 0.7}}`), nil)
		equal(t, "the new price", find(`{"price": {"lt": 0}}`), []string{"far"})
		equal(t, "the drift", apitest.Call[api.Drift](s.Client, "POST", "/v1/admin/verify", nil), api.Drift{})

		refused := s.Do("POST", "search", `{"query": "seat", "filter": {"price": {"$gt": 1}}}`)
		if refused.Status != http.StatusUnprocessableEntity || !strings.Contains(string(refused.Body), "filter.price.$gt: is not an operator") {
			t.Errorf("an unknown operator: got %d %s", refused.Status, refused.Body)
		}
	})
}

func TestRandomFiltersFindWhatTheyMatch(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		const count, rounds = 40, 80
		r := rand.New(rand.NewPCG(6, 6))
		oneOf := func(choices ...string) string { return choices[r.IntN(len(choices))] }
		number := func() string { return oneOf("-2", "0", "0.7", "7e-1", "5", "1767225600001", "1767225600002", "1e300") }
		scalar := func() string { return oneOf(number(), number(), `"5"`, `"辣"`, `""`, "true") }
		object := func(value func() string) string {
			return oneOf(`{"a": `+value()+`}`, `{"b": `+value()+`}`, `{"a": `+value()+`, "b": `+value()+`}`)
		}
		statements := many(count, func(i int) api.Statement {
			return withMetadata(name("m", i), fmt.Sprint("note ", i), object(func() string {
				return oneOf(scalar(), scalar(), "["+scalar()+","+scalar()+"]", oneOf("null", "[]", `{"a": 5}`))
			}))
		})
		s := apitest.Start(t, stores)
		s.Remember(statements...)
		s.AwaitIndexed()

		found := 0
		for range rounds {
			raw := object(func() string {
				return oneOf(scalar(), `{"in": [`+scalar()+","+scalar()+`]}`, `{"ne": `+scalar()+`}`, `{"exists": `+oneOf("true", "false")+`}`,
					`{"`+oneOf("gt", "gte", "lt", "lte")+`": `+number()+`}`, `{"gte": `+number()+`, "lt": `+number()+`}`)
			})
			filter, err := memory.ParseFilter("filter", []byte(raw))
			if err != nil {
				t.Fatal(err)
			}
			var want []string
			for i, statement := range statements {
				if filter.Matches(memory.Metadata(statement.Metadata)) {
					want = append(want, name("m", i))
				}
			}
			found += len(want)
			equal(t, raw, set(s.Find(api.Search{Query: "note", Limit: new(count), Filter: api.Object(raw), Touch: new(false)})), set(want))
		}
		if found < 2*rounds {
			t.Errorf("%d filters matched only %d memories", rounds, found)
		}
	})
}

func TestBareDatesInFiltersAreInTheTimeZone(t *testing.T) {
	shanghai, err := time.LoadLocation("Asia/Shanghai")
	if err != nil {
		t.Fatal(err)
	}
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores, func(c *service.Config) { c.TimeZone = shanghai })
		for id, at := range map[string]string{"early": "2026-03-01T16:00:00Z", "late": "2026-03-02T16:00:00Z", "next": "2026-03-03T04:59:59Z"} {
			statement := says(id, id, "tea "+id)
			statement.ObservedAt = &at
			s.Remember(statement)
		}
		onTheSecond := func(zone *string) []string {
			return set(s.Find(api.Search{Query: "tea", ObservedAfter: new("2026-03-02"), ObservedBefore: new("2026-03-03"), TimeZone: zone}))
		}
		equal(t, "in the service's zone", onTheSecond(nil), []string{"early"})
		equal(t, "in UTC", onTheSecond(new("UTC")), []string{"late"})
		equal(t, "in New York", onTheSecond(new("America/New_York")), []string{"late", "next"})
		equal(t, "an unknown zone", s.Do("POST", "search", `{"query": "tea", "time_zone": "Mars"}`).Status, http.StatusUnprocessableEntity)
	})
}
