package faults

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/qdrant/go-client/qdrant"

	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/dev/chatmock"
	"github.com/stemma-memory/stemma/internal/dev/devstack"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
)

const (
	collection = "faults"
	replicas   = 3
)

// stack is the replicas, and all that they share.
type stack struct {
	t        *testing.T
	neo4j    *devstack.Neo4j
	qdrant   *devstack.Qdrant
	embedder apitest.Words
	model    *chatmock.Server
	replicas [replicas]*replica
}

// replica is the service as a process, with a journal of its own and a proxy to each store.
type replica struct {
	t             *testing.T
	neo4j, qdrant link
	journal       string
	env           []string
	process       atomic.Pointer[apitest.Process]
}

func toNeo4j(r *replica) link  { return r.neo4j }
func toQdrant(r *replica) link { return r.qdrant }

func (r *replica) spawn() { r.process.Store(apitest.Spawn(r.t, r.env...)) }

func (r *replica) restart() {
	r.process.Load().Kill()
	r.spawn()
}

func startStack(t *testing.T) *stack {
	s := &stack{t: t}
	var err error
	s.neo4j, err = devstack.StartNeo4j(t.Context(), devstack.Neo4jOptions{HeapMiB: 512, PageCacheMiB: 128, ForTests: true})
	s.must(err)
	t.Cleanup(func() { s.must(s.neo4j.Close()) })
	s.qdrant, err = devstack.StartQdrant(t.Context(), devstack.QdrantOptions{})
	s.must(err)
	t.Cleanup(func() { s.must(s.qdrant.Close()) })

	s.model = chatmock.Start(t, likesItsMarker)
	models := append(apitest.Endpoint(t, &s.embedder), "STEMMA_LLM_URL="+s.model.URL, "STEMMA_LLM_MODEL=mock", "STEMMA_LLM_TIMEOUT=2s")
	for i := range s.replicas {
		r := &replica{t: t, neo4j: s.proxy(strings.TrimPrefix(s.neo4j.URI, "bolt://")), qdrant: s.proxy(s.qdrant.Addr), journal: filepath.Join(t.TempDir(), "journal.jsonl")}
		r.env = slices.Concat(models, []string{"STEMMA_JOURNAL_FILE=" + r.journal}, apitest.Stores{
			Neo4j:  testenv.Neo4jServer{URI: "bolt://" + r.neo4j.Listen, User: s.neo4j.User, Password: s.neo4j.Password},
			Qdrant: testenv.QdrantServer{Addr: r.qdrant.Listen, Collection: collection},
		}.Env())
		r.spawn()
		s.replicas[i] = r
		t.Cleanup(func() {
			if t.Failed() {
				t.Logf("the end of the log of replica %d:\n%s", i, r.process.Load().Log.Tail())
			}
		})
	}
	for i := range s.replicas {
		s.client(i).AwaitReady()
	}
	return s
}

func (s *stack) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// client calls the process that a replica is now.
func (s *stack) client(replica int) apitest.Client { return s.replicas[replica].process.Load().Client }

// auditJournals wants every receipt in every replica's file, and no text in any.
func (s *stack) auditJournals(receipts []string) {
	for i, r := range s.replicas {
		var lines string
		apitest.Await(s.t, "a journal has every receipt", func() bool {
			content, err := os.ReadFile(r.journal)
			s.must(err)
			lines = string(content)
			return !slices.ContainsFunc(receipts, func(id string) bool { return !strings.Contains(lines, id) })
		})
		if word := marker.FindString(lines); word != "" {
			s.t.Errorf("the journal of replica %d holds %s", i, word)
		}
	}
}

// wipe empties the index behind the service's back. After another wipe, it waits until there is a collection again.
func (s *stack) wipe(how func(context.Context, *qdrant.Client) error) {
	client, err := testenv.QdrantServer{Addr: s.qdrant.Addr}.Client()
	s.must(err)
	defer client.Close()
	apitest.Await(s.t, "the collection is wiped", func() bool { return how(s.t.Context(), client) == nil })
}

func dropCollection(ctx context.Context, client *qdrant.Client) error {
	return client.DeleteCollection(ctx, collection)
}

func deletePoints(ctx context.Context, client *qdrant.Client) error {
	_, err := client.Delete(ctx, &qdrant.DeletePoints{CollectionName: collection, Wait: new(true), Points: qdrant.NewPointsSelectorFilter(&qdrant.Filter{})})
	return err
}
