package e2e

import (
	"regexp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

// randomID also matches a plan, which is a digest of serials.
var randomID = regexp.MustCompile(`[0-9a-f]{8}-[0-9a-f-]{27}|"plan":"[0-9a-f]{24}"`)

func withoutRandomIDs(reply apitest.Reply) string {
	return name("", reply.Status) + " " + randomID.ReplaceAllString(string(reply.Body), "…")
}

// everything returns all that the routes say of a namespace.
func everything(c apitest.Client) map[string]string {
	answers := map[string]string{}
	paths := []string{"memories", "memories?tier=medium", "memories?source_id=ann&tag=a", "memories?status=outranked", "sources", "stats", "conflicts", "receipts", "entities", "entities?q=nic"}
	for _, entity := range entityPool {
		paths = append(paths, "traverse?direction=both&depth=2&infer=true&start="+entity)
	}
	for _, id := range idPool {
		paths = append(paths, "memories/"+id+"/history", "memories/"+id+"/lineage")
	}
	for _, path := range paths {
		answers[path] = withoutRandomIDs(c.Do("GET", path, nil))
	}
	return answers
}

func TestBothModesGiveTheSameAnswers(t *testing.T) {
	servers, embedded := apitest.Start(t, apitest.Servers(t)), apitest.Start(t, apitest.Embedded(t))
	var runsA, runsB int
	check(t, 8, func(t *rapid.T) {
		a, b := fresh(t, servers, &runsA), fresh(t, embedded, &runsB)
		for range 40 {
			op := drawOperation(t, ids(apitest.All[api.Memory](b, "memories")))
			equal(t, "the reply", withoutRandomIDs(op.send(b, &embedded.Clock)), withoutRandomIDs(op.send(a, &servers.Clock)))
		}
		equal(t, "the namespace", everything(b), everything(a))

		for _, text := range textPool {
			search := api.Search{Query: text, Limit: new(10), MinConfidence: new(pick(t, "floor", 0, 0.3, 0.6)), IncludeOutdated: oneIn(t, "outdated", 2), Touch: new(false)}
			equal(t, "the hits", slices.Sorted(slices.Values(b.Find(search))), slices.Sorted(slices.Values(a.Find(search))))
		}
	})
}

func TestAnIndexThatMissedChangesIsRebuilt(t *testing.T) {
	servers := apitest.Servers(t)
	s := apitest.Start(t, servers)
	s.Remember(says("s", "old", "a red car"))

	s.Stores = apitest.Stores{Neo4j: servers.Neo4j, DataDir: t.TempDir()}
	s.Restart()
	s.Remember(says("s", "new", "a small dog"))
	equal(t, "in the embedded index", s.Find(api.Search{Query: "automobile"}), []string{"old", "new"})

	s.Stores = servers
	s.Restart()
	equal(t, "back in Qdrant", s.Find(api.Search{Query: "puppy"}), []string{"new", "old"})
}
