package devstack

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/qdrant/go-client/qdrant"

	"github.com/stemma-memory/stemma/internal/dev/testenv"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// started excuses a machine that only uses servers running elsewhere.
func started(t *testing.T, err error) {
	t.Helper()
	if errors.Is(err, ErrMissingTool) && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	check(t, err)
}

// survives checks that writes outlast both a kill and a clean restart. write
// adds one item, and returns how many there then are.
func survives(t *testing.T, server *Server, write func() int64) {
	write()
	check(t, server.Kill())
	if server.probe(t.Context()) == nil {
		t.Fatal("the server answers after Kill")
	}
	check(t, server.Start(t.Context()))
	if got := write(); got != 2 {
		t.Errorf("%d items after a kill, want 2", got)
	}
	check(t, server.Restart(t.Context()))
	if got := write(); got != 3 {
		t.Errorf("%d items after a restart, want 3", got)
	}
	check(t, server.Close())
	if _, err := os.Stat(server.Home); err == nil {
		t.Errorf("Close left %s", server.Home)
	}
}

func TestNeo4jKeepsDataAcrossKillAndRestart(t *testing.T) {
	testenv.Need(t, testenv.EnvRequire)
	n, err := StartNeo4j(t.Context(), Neo4jOptions{HeapMiB: 512, PageCacheMiB: 64, ForTests: true})
	started(t, err)
	defer n.Close()
	survives(t, n.Server, func() int64 {
		driver, err := testenv.Neo4jServer{URI: n.URI, User: n.User, Password: n.Password}.Driver()
		check(t, err)
		defer driver.Close(t.Context())
		result, err := neo4j.ExecuteQuery(t.Context(), driver,
			"CREATE (:Item) WITH 1 AS one MATCH (i:Item) RETURN count(i)", nil, neo4j.EagerResultTransformer)
		check(t, err)
		return result.Records[0].Values[0].(int64)
	})
}

func TestQdrantKeepsDataAcrossKillAndRestart(t *testing.T) {
	testenv.Need(t, testenv.EnvRequire)
	q, err := StartQdrant(t.Context(), QdrantOptions{APIKey: "test-key"})
	started(t, err)
	defer q.Close()
	var written uint64
	survives(t, q.Server, func() int64 {
		client, err := testenv.QdrantServer{Addr: q.Addr, APIKey: q.APIKey}.Client()
		check(t, err)
		defer client.Close()
		if written == 0 {
			check(t, client.CreateCollection(t.Context(), &qdrant.CreateCollection{
				CollectionName:      "items",
				SparseVectorsConfig: qdrant.NewSparseVectorsConfig(map[string]*qdrant.SparseVectorParams{"words": {}}),
			}))
		}
		written++
		_, err = client.Upsert(t.Context(), &qdrant.UpsertPoints{CollectionName: "items", Wait: new(true), Points: []*qdrant.PointStruct{{
			Id:      qdrant.NewIDNum(written),
			Vectors: qdrant.NewVectorsMap(map[string]*qdrant.Vector{"words": qdrant.NewVectorSparse([]uint32{1}, []float32{1})}),
		}}})
		check(t, err)
		hits, err := client.Query(t.Context(), &qdrant.QueryPoints{
			CollectionName: "items", Using: new("words"), Query: qdrant.NewQuerySparse([]uint32{1}, []float32{1}),
		})
		check(t, err)
		return int64(len(hits))
	})
}

func emptyCache(t *testing.T) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
}

func TestMissingToolsAreNamed(t *testing.T) {
	emptyCache(t)
	t.Setenv("PATH", t.TempDir())
	_, neo4jErr := StartNeo4j(t.Context(), Neo4jOptions{})
	_, standInErr := StartQdrant(t.Context(), QdrantOptions{})
	_, qdrantErr := StartQdrant(t.Context(), QdrantOptions{NoStandIn: true})
	for tool, err := range map[string]error{"java": neo4jErr, "python3": standInErr, "qdrant": qdrantErr} {
		if !errors.Is(err, ErrMissingTool) || !strings.Contains(err.Error(), tool+" is not on the PATH") {
			t.Errorf("without %s: %v", tool, err)
		}
	}
}

func TestAnInterruptedDownloadStartsOver(t *testing.T) {
	emptyCache(t)
	_, err := cached(t.Context(), "jars", func(dir string) error {
		check(t, os.WriteFile(filepath.Join(dir, "half"), nil, 0o644))
		return errors.New("interrupted")
	})
	if err == nil {
		t.Fatal("a failed download was accepted")
	}
	fills := 0
	for range 2 {
		dir, err := cached(t.Context(), "jars", func(string) error { fills++; return nil })
		check(t, err)
		if _, err := os.Stat(filepath.Join(dir, "half")); err == nil {
			t.Error("the partial download was kept")
		}
	}
	if fills != 1 {
		t.Errorf("downloaded %d times, want 1", fills)
	}
}

func TestComposePinsTheTestedImages(t *testing.T) {
	compose, err := os.ReadFile("../../../docker-compose.yml")
	check(t, err)
	for _, name := range []string{neo4jImage, qdrantImage} {
		if !strings.Contains(string(compose), "image: "+name) {
			t.Errorf("docker-compose.yml does not use %s", name)
		}
	}
}
