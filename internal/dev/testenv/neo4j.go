package testenv

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gofrs/flock"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
)

// Neo4jServer says how to reach a Neo4j server. Its database is "neo4j".
type Neo4jServer struct {
	URI      string
	User     string
	Password string
}

// errForeignData keeps tests away from a database that they did not fill.
var errForeignData = errors.New("the database holds nodes but no (:StemmaTestDatabase) marker, " +
	"so it may be real data; tests delete every node, and need an empty database")

// holder is the name of the test in this process that has the database.
var holder atomic.Pointer[string]

// Neo4j gives the test sole use of the test database until the test ends.
// The database keeps its indexes and constraints, and has one node left: the
// marker (:StemmaTestDatabase). Other tests on this machine wait their turn,
// so call it either in a test or in its subtests, and once.
func Neo4j(t testing.TB) Neo4jServer {
	t.Helper()
	server := Neo4jServer{
		URI:      Need(t, EnvNeo4jURI),
		User:     cmp.Or(os.Getenv(EnvNeo4jUser), "neo4j"),
		Password: os.Getenv(EnvNeo4jPassword),
	}
	ctx := t.Context()
	driver, err := server.Driver()
	if err != nil {
		t.Fatalf("%s: %v", EnvNeo4jURI, err)
	}
	defer driver.Close(ctx)
	session := driver.NewSession(ctx, neo4j.SessionConfig{DatabaseName: "neo4j"})
	defer session.Close(ctx)

	// The database's id, unlike its URI, has only one spelling.
	id, err := single[string](ctx, session, "CALL db.info() YIELD id RETURN id")
	if err != nil {
		t.Fatalf("reach Neo4j at %s: %v", server.URI, err)
	}
	holdUntilCleanup(t, id)
	if err := empty(ctx, session); err != nil {
		t.Fatalf("empty Neo4j at %s: %v", server.URI, err)
	}
	return server
}

// Driver returns a new driver for the server. The caller closes it.
func (s Neo4jServer) Driver() (neo4j.DriverWithContext, error) {
	return neo4j.NewDriverWithContext(s.URI, neo4j.BasicAuth(s.User, s.Password, ""))
}

func holdUntilCleanup(t testing.TB, databaseID string) {
	t.Helper()
	name := t.Name()
	if held := holder.Load(); held != nil && strings.HasPrefix(name+"/", *held+"/") {
		t.Fatalf("%s already holds the Neo4j test database: reuse the server that it got", *held)
	}
	digest := sha256.Sum256([]byte(databaseID))
	lock := flock.New(filepath.Join(os.TempDir(), fmt.Sprintf("stemma-test-neo4j-%x.lock", digest[:8])))
	if err := lock.Lock(); err != nil {
		t.Fatalf("lock the Neo4j test database: %v", err)
	}
	holder.Store(&name)
	t.Cleanup(func() {
		holder.Store(nil)
		if err := lock.Unlock(); err != nil {
			t.Errorf("unlock the Neo4j test database: %v", err)
		}
	})
}

func empty(ctx context.Context, session neo4j.SessionWithContext) error {
	foreign, err := single[bool](ctx, session,
		"RETURN EXISTS { MATCH (n) } AND NOT EXISTS { MATCH (:StemmaTestDatabase) }")
	if err != nil {
		return err
	}
	if foreign {
		return errForeignData
	}
	for _, statement := range []string{
		"MERGE (:StemmaTestDatabase)",
		// Edges go first, so that a node with very many still fits in a batch.
		"MATCH ()-[r]->() CALL (r) { DELETE r } IN TRANSACTIONS OF 10000 ROWS",
		"MATCH (n:!StemmaTestDatabase) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 5000 ROWS",
	} {
		result, err := session.Run(ctx, statement, nil)
		if err != nil {
			return err
		}
		if _, err := result.Consume(ctx); err != nil {
			return err
		}
	}
	return nil
}

// single runs a query that returns one row of one column.
func single[T neo4j.RecordValue](ctx context.Context, session neo4j.SessionWithContext, query string) (T, error) {
	result, err := session.Run(ctx, query, nil)
	if err != nil {
		var zero T
		return zero, err
	}
	return neo4j.SingleTWithContext(ctx, result, func(record *neo4j.Record) (T, error) {
		value, _, err := neo4j.GetRecordValue[T](record, record.Keys[0])
		return value, err
	})
}
