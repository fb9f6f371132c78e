package neo4j

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/stemma-memory/stemma/cypher"
	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/internal/problem"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func prepared(t *testing.T) *Store {
	t.Helper()
	store := open(t)
	_, err := store.Prepare(t.Context())
	check(t, err)
	return store
}

// nextRelease returns a replica of a release with a later format.
func nextRelease(s *Store, steps ...step) *Store {
	return &Store{driver: s.driver, database: s.database, statements: newStatementQueue(), transactions: newTransactionQueue(), format: s.format + 1, steps: &steps}
}

func number(ctx context.Context, r runner, text string, p params) (int64, error) {
	records, err := r.run(ctx, cypher.Statement{Name: "test", Text: text}, p)
	if err != nil || len(records) == 0 {
		return 0, err
	}
	return first[int64](records[0].Values), nil
}

// addNotes writes notes 1 to n, and calls then before it commits.
func addNotes(ctx context.Context, s *Store, namespace string, n int, then func()) error {
	return s.Write(ctx, namespace, graphrepo.Lease{Floor: 1, Count: 1}, func(tx graphrepo.Tx, _ graphrepo.Turn) error {
		_, err := number(ctx, tx.(scope), `UNWIND range(1, $n) AS i CREATE (:Note {ns: $ns, serial: i, visits: 0})`, params{"n": n})
		then()
		return err
	})
}

// visit would count a note twice if a batch were repeated.
func visit(ctx context.Context, in scope, after int64) (int64, error) {
	return number(ctx, in, `MATCH (n:Note {ns: $ns}) WHERE n.serial > $after
		WITH n ORDER BY n.serial LIMIT 2 SET n.visits = n.visits + 1 RETURN max(n.serial)`, params{"after": after})
}

func visitedOnce(t *testing.T, s *Store, want int64) {
	t.Helper()
	if got, err := number(t.Context(), s, `MATCH (n:Note {visits: 1}) RETURN count(n)`, nil); err != nil || got != want {
		t.Errorf("%d notes were visited once (%v), want %d", got, err, want)
	}
}

func TestTwoReplicasResumeAMigrationThatWasCutShort(t *testing.T) {
	ctx, old := t.Context(), prepared(t)
	for namespace, notes := range map[string]int{"a": 7, "b": 0, "c": 9} {
		check(t, addNotes(ctx, old, namespace, notes, func() {}))
	}
	crash := errors.New("crash")
	_, err := nextRelease(old, backfillFunc("visit", func(ctx context.Context, in scope, after int64) (int64, error) {
		last, err := visit(ctx, in, after)
		if after == 4 {
			return last, crash
		}
		return last, err
	})).Prepare(ctx)
	if !errors.Is(err, crash) {
		t.Fatalf("got %v, want the crash", err)
	}
	visitedOnce(t, old, 4)
	if _, err := old.Prepare(ctx); !errors.Is(err, graphrepo.ErrUnusable) {
		t.Errorf("the older release opened a half-migrated store: %v", err)
	}

	if err := addNotes(ctx, nextRelease(old), "a", 1, func() {}); !errors.Is(err, graphrepo.ErrUnprepared) {
		t.Errorf("a write to a half-migrated store: got %v", err)
	}

	var replicas errgroup.Group
	for range 2 {
		replicas.Go(func() error {
			_, err := nextRelease(old, backfillFunc("visit", visit)).Prepare(ctx)
			return err
		})
	}
	check(t, replicas.Wait())
	visitedOnce(t, old, 16)
}

func TestNoOlderWriteCommitsBehindAMigration(t *testing.T) {
	ctx, old := t.Context(), prepared(t)
	var migration errgroup.Group
	var stepped atomic.Bool
	next := nextRelease(old, backfillFunc("visit", func(ctx context.Context, in scope, after int64) (int64, error) {
		stepped.Store(true)
		return visit(ctx, in, after)
	}))
	// The namespace's first write is under way when the format moves.
	check(t, addNotes(ctx, old, "a", 3, func() {
		migration.Go(func() error { _, err := next.Prepare(ctx); return err })
		for old.Ping(ctx) == nil {
			time.Sleep(10 * time.Millisecond)
		}
		time.Sleep(300 * time.Millisecond)
		if stepped.Load() {
			t.Error("a step ran while an older write was open")
		}
	}))
	check(t, migration.Wait())
	visitedOnce(t, old, 3)

	for what, err := range map[string]error{
		"a ping":                     old.Ping(ctx),
		"a write":                    addNotes(ctx, old, "a", 1, func() {}),
		"a write in a new namespace": addNotes(ctx, old, "b", 1, func() {}),
	} {
		if problem.CodeOf(err) != problem.Unavailable || !strings.Contains(err.Error(), "upgrade Stemma") {
			t.Errorf("%s by the older release: got %v, want advice to upgrade", what, err)
		}
	}
	check(t, addNotes(ctx, next, "b", 1, func() {}))
}

func TestFormat1CannotTakeALock(t *testing.T) {
	const lockOfFormat1 = `MERGE (n:Namespace {name: $ns}) SET n.turns = coalesce(n.turns, 0) + 1`
	ctx, store := t.Context(), open(t)
	_, err := number(ctx, scope{store, "old"}, `CREATE (:Store {name: 'stemma', format: 1, id: 'x'}) `+lockOfFormat1, nil)
	check(t, err)
	_, err = store.Prepare(ctx)
	check(t, err)
	for _, namespace := range []string{"old", "new"} {
		check(t, addNotes(ctx, store, namespace, 1, func() {}))
		if _, err := number(ctx, scope{store, namespace}, lockOfFormat1, nil); err == nil || !strings.Contains(err.Error(), "TypeError") {
			t.Errorf("in the %s namespace: got %v, want a type error", namespace, err)
		}
	}
}
