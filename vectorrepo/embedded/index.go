// Package embedded keeps the search index in one SQLite file, and searches a
// compact copy of it in memory, exactly.
package embedded

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"sync"

	"github.com/stemma-memory/stemma/internal/fair"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
	"github.com/stemma-memory/stemma/vectorrepo"
)

var (
	errNotCreated = errors.New("embedded index: it has not been created yet")
	errClosed     = errors.New("embedded index: it is closed")
)

// Index implements vectorrepo.Index.
type Index struct {
	db *sqlitedb.DB

	// mu is held only to read or replace these, never during a search or a write to the file.
	mu sync.RWMutex
	// dimensions is 0 until the first Reset.
	dimensions int
	// shelves is nil after Close.
	shelves map[namespaceID]shelf
}

// Open opens or creates index.db in a folder, migrates and loads it, and keeps other processes out of it.
func Open(dir string) (*Index, error) {
	db, err := sqlitedb.Open(sqlitedb.Options{
		Path: filepath.Join(dir, "index.db"), Format: format, Schema: schema, Steps: migrations,
		Remedy: "delete it, and index.db-wal if there is one, and the service rebuilds it from the record",
	})
	if err != nil {
		return nil, err
	}
	x := &Index{db: db, shelves: map[namespaceID]shelf{}}
	if err := x.load(context.Background()); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return x, nil
}

// load holds one segment's points at a time, so that starting takes no more memory than running.
func (x *Index) load(ctx context.Context) (err error) {
	if x.dimensions, err = sqlitedb.Value[int](ctx, x.db, `SELECT dimensions FROM settings`); err != nil {
		return err
	}
	var id namespaceID
	var run []vectorrepo.Point
	var size int
	flush := func() {
		if len(run) > 0 {
			x.shelves[id] = append(x.shelves[id], pack(run))
		}
		run, size = run[:0], 0
	}
	err = x.db.Each(ctx, `SELECT point FROM points ORDER BY place`, nil, func(rows *sql.Rows) error {
		var p vectorrepo.Point
		if err := scanPoint(rows, &p); err != nil {
			return err
		}
		if checkShape(&p, x.dimensions) != nil {
			return sqlitedb.ErrDamaged
		}
		if next := idOf(p.Namespace); next != id || !fits(len(run)+1, size+sizeOf(&p)) {
			flush()
			id = next
		}
		run, size = append(run, p), size+sizeOf(&p)
		return nil
	})
	flush()
	return err
}

// Name implements vectorrepo.Index.
func (x *Index) Name() string { return "embedded" }

// Close implements vectorrepo.Index.
func (x *Index) Close() error {
	err := x.db.Close()
	x.mu.Lock()
	defer x.mu.Unlock()
	x.shelves = nil
	return err
}

// view returns a namespace as it is now. Later writes don't change the shelf.
func (x *Index) view(id namespaceID) (s shelf, dimensions int, err error) {
	x.mu.RLock()
	defer x.mu.RUnlock()
	if x.shelves == nil {
		return nil, 0, errClosed
	} else if x.dimensions == 0 {
		return nil, 0, errNotCreated
	}
	return x.shelves[id], x.dimensions, nil
}

// usable returns the size of the index's vectors.
func (x *Index) usable() (dimensions int, err error) {
	_, dimensions, err = x.view(namespaceID{})
	return dimensions, err
}

// Spec implements vectorrepo.Index. The service calls it regularly, so it also finishes a wipe that had failed.
func (x *Index) Spec(ctx context.Context) (*vectorrepo.Spec, error) {
	ctx = fair.WithoutTenant(ctx) // It is the ping, and a wait must not be taken for an outage.
	if err := x.db.Ping(ctx); err != nil {
		return nil, err
	}
	encoded, err := sqlitedb.Value[[]byte](ctx, x.db, `SELECT spec FROM settings`)
	if err != nil {
		return nil, err
	}
	var spec vectorrepo.Spec
	// Of a spec that can't be read, only a newer format matters. Otherwise the index is rebuilt.
	if json.Unmarshal(encoded, &spec) != nil && spec.Format <= vectorrepo.Format {
		return nil, nil
	}
	return &spec, nil
}

// SetSpec implements vectorrepo.Index.
func (x *Index) SetSpec(ctx context.Context, spec vectorrepo.Spec) error {
	encoded, err := json.Marshal(spec)
	if err != nil {
		return err
	}
	return x.db.Write(ctx, func(tx *sqlitedb.Tx) error {
		if _, err := x.usable(); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `UPDATE settings SET spec = ?1`, encoded)
		return err
	})
}

// Reset implements vectorrepo.Index.
func (x *Index) Reset(ctx context.Context, dimensions int) error {
	if dimensions < 1 {
		return fmt.Errorf("embedded index: vectors can't have %d dimensions", dimensions)
	}
	return x.db.Write(ctx, func(tx *sqlitedb.Tx) error {
		if _, err := tx.Exec(ctx, `UPDATE settings SET dimensions = ?1, spec = NULL, checkpoint = 0`, dimensions); err != nil {
			return err
		}
		for _, statement := range []string{`DELETE FROM points`, `DELETE FROM tombstones`} {
			if _, err := tx.Exec(ctx, statement); err != nil {
				return err
			}
		}
		tx.Wipe()
		tx.OnCommit(func() {
			x.mu.Lock()
			defer x.mu.Unlock()
			x.dimensions, x.shelves = dimensions, map[namespaceID]shelf{}
		})
		return nil
	})
}
