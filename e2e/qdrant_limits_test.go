package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
)

func startLimited(t *testing.T, limits *testenv.QdrantLimits) *apitest.Server {
	return apitest.Start(t, apitest.Stores{Qdrant: testenv.LimitQdrant(t, testenv.Qdrant(t), limits), DataDir: t.TempDir()})
}

func TestQdrantInStrictMode(t *testing.T) {
	limits := &testenv.QdrantLimits{}
	limits.MaxQueryLimit.Store(10)
	limits.UpsertMaxBatchSize.Store(10)
	limits.ForbidExact.Store(true)
	s := startLimited(t, limits)
	equal(t, "not indexed", notIndexed(s.Remember(many(45, numbered)...)), []string{})
	equal(t, "the best hit", bestHit(s.Client, "topic44"), []string{"m44"})
	equal(t, "hits, when more are asked for than exist", len(s.Find(api.Search{Query: "topic1", Limit: new(200)})), 45)
	equal(t, "vectors_purged", apitest.Call[api.Forgotten](s.Client, "POST", "sources/s/revoke", api.Revocation{}).VectorsPurged, true)
	awaitHealed(s.Client)
}

// forgetTwoWays deletes the memory "deleted", and takes the source "bad" from the memory "shared".
func forgetTwoWays(t *testing.T, s *apitest.Server, before func()) (serials []int64, receipts []api.Forgotten) {
	s.Remember(says("good", "deleted", "apples"), says("bad", "shared", "pears"), says("good", "shared", "pears"))
	serials = []int64{serialOf(t, s, "deleted"), serialOf(t, s, "shared")}
	before()
	return serials, []api.Forgotten{
		apitest.Call[api.Forgotten](s.Client, "DELETE", "memories/deleted", nil),
		apitest.Call[api.Forgotten](s.Client, "POST", "sources/bad/revoke", api.Revocation{KeepCorroborated: true}),
	}
}

func TestForgettingDeletesVectorsFromAFullQdrant(t *testing.T) {
	limits := &testenv.QdrantLimits{}
	s := startLimited(t, limits)
	serials, receipts := forgetTwoWays(t, s, func() { limits.Full.Store(true) })
	for _, r := range receipts {
		equal(t, "vectors_purged", r.VectorsPurged, true)
	}
	equal(t, "the points", pointsAt(t, s, serials...), nil)
	equal(t, "the log names the cause", strings.Contains(s.Log.String(), "no room"), true)

	limits.Full.Store(false)
	awaitHealed(s.Client)
	equal(t, "the weakened one, once there is room", bestHit(s.Client, "pears"), []string{"shared"})
}

func TestVectorsArePurgedOnlyWhenEveryReplicaIsInService(t *testing.T) {
	limits := &testenv.QdrantLimits{}
	s := startLimited(t, limits)
	_, receipts := forgetTwoWays(t, s, func() { limits.DeadReplica.Store(true) })
	equal(t, "one says vectors_purged", slices.ContainsFunc(receipts, func(r api.Forgotten) bool { return r.VectorsPurged }), false)
	equal(t, "the log names the replica", strings.Contains(s.Log.String(), "peer 2 is Dead"), true)

	limits.DeadReplica.Store(false)
	for _, r := range receipts {
		apitest.Await(t, "the vectors are purged", func() bool {
			return apitest.Call[api.Receipt](s.Client, "GET", "receipts/"+r.ID, nil).VectorsPurged
		})
	}
}
