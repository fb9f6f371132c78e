package neo4j

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/internal/migrate"
)

// step is a migration step. No replica writes while it runs, so it needs no namespace's lock.
type step = migrate.Step[runner]

// backfill returns a step that runs a statement on each namespace until it has
// nothing left. The statement takes $ns, and handles up to $limit things whose
// key is above $after, which starts as 0 or the empty string. It returns the
// highest key that it handled, or null if there was none.
func backfill[Key int64 | string](name, statement string) step {
	return backfillFunc(name, func(ctx context.Context, in scope, after Key) (Key, error) {
		return one(ctx, in, statement, params{"after": after, "limit": migrate.BatchSize}, first[Key])
	})
}

// backfillFunc is backfill for work that needs Go. do returns the zero key when the namespace has nothing left.
func backfillFunc[Key comparable](name string, do func(ctx context.Context, in scope, after Key) (last Key, err error)) step {
	type position struct {
		Namespace string
		After     Key
	}
	return migrate.Batches(name, func(ctx context.Context, tx runner, at position) (position, error) {
		var none Key
		if at.Namespace != "" {
			if last, err := do(ctx, scope{tx, at.Namespace}, at.After); err != nil || last != none {
				return position{at.Namespace, last}, err
			}
		}
		next, err := one(ctx, tx, "migration/next_namespace", params{"after": at.Namespace}, first[string])
		if err != nil || next == "" {
			return position{}, err
		}
		last, err := do(ctx, scope{tx, next}, none)
		return position{next, last}, err
	})
}

// fence takes each namespace's lock once, after the format has moved. A write
// that saw the old format has then ended, and any later one sees the new.
func fence(format int) step {
	return migrate.Batches(fmt.Sprintf("stop the writers of formats before %d", format), func(ctx context.Context, tx runner, after string) (string, error) {
		return one(ctx, tx, "migration/fence", params{"after": after, "limit": migrate.BatchSize}, first[string])
	})
}

// migrate takes the steps that are left. The format has been moved already.
func (s *Store) migrate(ctx context.Context, isNew bool) error {
	report := migrate.Reporter(ctx, s.Name())
	if isNew {
		report = migrate.Quiet
	}
	if err := migrate.Run(ctx, journal{s}, slices.Concat([]step{fence(s.format)}, *s.steps), report); err != nil {
		return err
	}
	return exec(ctx, s, "migration/finish", params{"format": s.format})
}

// cursorPrefix and a step's name make the property of the :Store node that holds its cursor.
const cursorPrefix = "step: "

// journal implements migrate.Journal. The lock of the :Store node makes replicas take turns.
type journal struct{ store *Store }

func (j journal) Cursors(ctx context.Context) (map[string]migrate.Cursor, error) {
	properties, err := one(ctx, j.store, "store/properties", nil, first[params])
	cursors := map[string]migrate.Cursor{}
	for key, value := range properties {
		if step, ok := strings.CutPrefix(key, cursorPrefix); ok {
			cursors[step] = migrate.Cursor(as[string](value))
		}
	}
	return cursors, err
}

func (j journal) Advance(ctx context.Context, step string, batch func(runner, migrate.Cursor) (migrate.Cursor, error)) error {
	key := cursorPrefix + step
	return j.store.transact(ctx, func(tx runner) error {
		properties, err := one(ctx, tx, "migration/lock", nil, first[params])
		if err != nil {
			return err
		}
		if err := j.store.checkFormat(asInt(properties["format"])); err != nil {
			return err
		}
		next, err := batch(tx, migrate.Cursor(as[string](properties[key])))
		if err != nil {
			return err
		}
		return exec(ctx, tx, "migration/set_cursor", params{"cursor": params{key: string(next)}})
	})
}
