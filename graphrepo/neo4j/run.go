package neo4j

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/stemma-memory/stemma/cypher"
	"github.com/stemma-memory/stemma/internal/problem"
)

// runner runs a statement on its own or in a transaction.
type runner interface {
	run(ctx context.Context, statement cypher.Statement, p params) ([]*bolt.Record, error)
}

func exec(ctx context.Context, r runner, name string, p params) error {
	_, err := r.run(ctx, cypher.Get(name), p)
	return err
}

func collect[T any](ctx context.Context, r runner, name string, p params, decode func(row) T) ([]T, error) {
	records, err := r.run(ctx, cypher.Get(name), p)
	if err != nil {
		return nil, err
	}
	items := make([]T, len(records))
	for i, record := range records {
		items[i] = decode(record.Values)
	}
	return items, nil
}

// optional returns the first row, or nil.
func optional[T any](ctx context.Context, r runner, name string, p params, decode func(row) T) (*T, error) {
	items, err := collect(ctx, r, name, p, decode)
	if err != nil || len(items) == 0 {
		return nil, err
	}
	return &items[0], nil
}

// one is for statements that always return a row.
func one[T any](ctx context.Context, r runner, name string, p params, decode func(row) T) (item T, err error) {
	found, err := optional(ctx, r, name, p, decode)
	if found != nil {
		item = *found
	}
	return item, err
}

// session always talks to the leader. A follower may lag, and would then show
// what another replica has already answered as forgotten.
func (s *Store) session(ctx context.Context) bolt.SessionWithContext {
	return s.driver.NewSession(ctx, bolt.SessionConfig{DatabaseName: s.database.name(), AccessMode: bolt.AccessModeWrite})
}

// run takes one round trip. Statements that run this way can be repeated.
func (s *Store) run(ctx context.Context, statement cypher.Statement, p params) ([]*bolt.Record, error) {
	release, err := s.statements.Acquire(ctx, 1)
	if err != nil {
		return nil, err
	}
	defer release()
	return retry(ctx, func() ([]*bolt.Record, error) {
		session := s.session(ctx)
		defer session.Close(ctx)
		result, err := session.Run(ctx, statement.Text, p, timeout(ctx))
		return gather(ctx, statement.Name, result, err)
	})
}

type transaction struct{ bolt.ExplicitTransaction }

func (t transaction) run(ctx context.Context, statement cypher.Statement, p params) ([]*bolt.Record, error) {
	result, err := t.Run(ctx, statement.Text, p)
	return gather(ctx, statement.Name, result, err)
}

func gather(ctx context.Context, name string, result bolt.ResultWithContext, err error) (records []*bolt.Record, _ error) {
	if err == nil {
		records, err = result.Collect(ctx)
	}
	return records, describe(name, err)
}

// transact does not use the driver's managed transactions, whose first retry
// waits two seconds: too long to tell a caller promptly that Neo4j is down.
func (s *Store) transact(ctx context.Context, do func(runner) error) error {
	release, err := s.transactions.Acquire(ctx, 1)
	if err != nil {
		return err
	}
	defer release()
	_, err = retry(ctx, func() (done struct{}, _ error) {
		session := s.session(ctx)
		defer session.Close(ctx)
		tx, err := session.BeginTransaction(ctx, timeout(ctx))
		if err != nil {
			return done, describe("begin", err)
		}
		defer tx.Close(ctx)
		if err := do(transaction{tx}); err != nil {
			return done, err
		}
		if err := tx.Commit(ctx); err != nil {
			return done, backoff.Permanent(describeCommit(err))
		}
		return done, nil
	})
	return err
}

// timeout makes the server give up when the caller does, so that a connection
// that hangs can't hold a namespace's lock for good.
func timeout(ctx context.Context) func(*bolt.TransactionConfig) {
	limit := 10 * time.Minute
	if deadline, ok := ctx.Deadline(); ok {
		limit = max(time.Until(deadline), time.Millisecond)
	}
	return bolt.WithTxTimeout(limit)
}

// retry covers pooled connections that a restart has broken, changes of
// leader, and reads that met a node as it was being deleted.
func retry[T any](ctx context.Context, attempt func() (T, error)) (T, error) {
	pause := backoff.NewExponentialBackOff()
	pause.InitialInterval = 10 * time.Millisecond
	result, err := backoff.Retry(ctx, func() (T, error) {
		result, err := attempt()
		if f, ok := errors.AsType[*failure](err); err != nil && (!ok || !f.passing()) {
			return result, backoff.Permanent(err)
		}
		return result, err
	}, backoff.WithBackOff(pause), backoff.WithMaxTries(4), backoff.WithMaxElapsedTime(time.Second))
	if permanent, ok := errors.AsType[*backoff.PermanentError](err); ok {
		err = permanent.Err
	}
	return result, err
}

// failure is an error of the driver. It leaves out the server's message,
// which can quote property values and so must stay out of the log.
type failure struct {
	statement string
	err       error
}

func (f *failure) Unwrap() error { return f.err }

func (f *failure) Error() string {
	if server, ok := errors.AsType[*bolt.Neo4jError](f.err); ok {
		return fmt.Sprintf("neo4j: %s: %s", f.statement, server.Code)
	}
	return fmt.Sprintf("neo4j: %s: %v", f.statement, f.err)
}

func (f *failure) passing() bool {
	if server, ok := errors.AsType[*bolt.Neo4jError](f.err); ok {
		return server.IsRetriable() || server.Code == "Neo.ClientError.Statement.EntityNotFound"
	}
	return bolt.IsConnectivityError(f.err)
}

// full reports whether Aura refused a write for the node or relationship limit of its tier.
// Only the message tells, since any plugin's refusal has the same code.
func (f *failure) full() bool {
	server, ok := errors.AsType[*bolt.Neo4jError](f.err)
	return ok && strings.Contains(server.Msg, "exceeded the logical size limit") && !strings.HasPrefix(server.Code, "Neo.ClientError.Statement.")
}

const fullDetail = "Neo4j is full: the database has as many nodes or relationships as its Aura tier allows, " +
	"so this change was not stored; move to a larger tier, or forget memories"

// describeCommit leaves the outcome open, unless the server said why it refused.
func describeCommit(err error) error {
	f := &failure{"commit", err}
	if f.full() {
		return problem.Down(fullDetail, f)
	}
	return problem.Down("Neo4j did not confirm the change, which may or may not have been stored; it is safe to send it again", f)
}

// describe calls a failure an outage unless the statement itself is at fault.
func describe(statement string, err error) error {
	if err == nil {
		return nil
	}
	f := &failure{statement, err}
	if f.full() {
		return problem.Down(fullDetail, f)
	}
	if server, ok := errors.AsType[*bolt.Neo4jError](err); ok && !f.passing() && strings.HasPrefix(server.Code, "Neo.ClientError.Statement.") {
		return f
	}
	return problem.Down("Neo4j is not available; try again shortly", f)
}
