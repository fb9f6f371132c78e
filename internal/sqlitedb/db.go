// Package sqlitedb is the file handling that the embedded stores share: one
// process to a file, durable commits, clear errors, and no trace of deleted rows.
package sqlitedb

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
	_ "modernc.org/sqlite" // The driver.

	"github.com/stemma-memory/stemma/internal/fair"
)

// applicationID is "Stma", and marks the file as one of ours.
const applicationID = 0x53746d61

// spareReaders are the connections that tenants can't take, since a read of theirs
// holds the processor. They are for pings and background work.
const spareReaders = 4

// Options describe a database file.
type Options struct {
	Path string
	// Format is the newest that the caller reads. Schema creates the first
	// format, and Steps lead from there to the newest.
	Format int
	Schema string
	Steps  []Step
	// Remedy tells an operator what to do about a damaged file.
	Remedy string
}

// DB has one writer and several readers, which see committed data.
type DB struct {
	options Options
	lock    *flock.Flock
	pool    *sql.DB
	readers statements
	// guard is read-only. SQLite folds the log into the file when its last
	// connection closes, unless that one can't write. So the guard closes last
	// if the file was refused, or if the log has yet to be wiped.
	guard *sql.DB

	// writers lines up for the turn, so that a tenant waits for one transaction of each other tenant at most.
	writers *fair.Queue
	// turn is held by whoever uses the writer.
	turn   chan struct{}
	conn   *sql.Conn
	writer statements
	// unwiped is true while the files may hold something that must be wiped.
	unwiped   bool
	longReads atomic.Int32
	// readerWait is how long a wipe waits for older reads to end.
	readerWait time.Duration
}

// Open creates the file if need be, checks all of it, and migrates it.
func Open(options Options) (_ *DB, err error) {
	db := &DB{options: options, lock: flock.New(options.Path + ".lock"), turn: make(chan struct{}, 1), readerWait: 10 * time.Second}
	db.writers = fair.NewQueue(fair.Limits{Total: 1})
	if err := os.MkdirAll(filepath.Dir(options.Path), 0o700); err != nil {
		return nil, db.explain(err)
	}
	if locked, err := db.lock.TryLock(); err != nil {
		return nil, db.explain(err)
	} else if !locked {
		return nil, fmt.Errorf("the data folder %s is in use by another Stemma process; stop that one, or set another STEMMA_DATA_DIR", filepath.Dir(options.Path))
	}
	if err := db.open(context.Background()); err != nil {
		db.release()
		return nil, db.explain(err)
	}
	return db, nil
}

func dsn(path string, pragmas ...string) string {
	absolute, _ := filepath.Abs(path) // Without a working folder, opening fails with the cause.
	location := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"), RawQuery: url.Values{"_pragma": pragmas}.Encode()}
	return location.String()
}

func (db *DB) open(ctx context.Context) error {
	_, err := os.Stat(db.options.Path)
	isNew := errors.Is(err, fs.ErrNotExist)
	if isNew {
		err = db.create()
	}
	if err != nil {
		return err
	}
	if err := db.checkHeader(); err != nil {
		return err
	}
	if err := db.check(ctx); err != nil {
		return err
	}
	// Checkpoints are made by wipe, which must see the log before it is emptied.
	db.pool, err = sql.Open("sqlite", dsn(db.options.Path,
		"busy_timeout(10000)", smallCache, "synchronous(FULL)", "fullfsync(ON)", "secure_delete(ON)", "wal_autocheckpoint(0)", "temp_store(MEMORY)"))
	if err != nil {
		return err
	}
	connections := 1 + fair.ProcessorSlots + spareReaders
	db.pool.SetMaxOpenConns(connections)
	db.pool.SetMaxIdleConns(connections)
	if db.conn, err = db.pool.Conn(ctx); err != nil {
		return err
	}
	db.readers.prepare, db.writer.prepare = db.pool.PrepareContext, db.conn.PrepareContext

	if _, err := db.conn.ExecContext(ctx, fmt.Sprintf("PRAGMA max_page_count = %d", maxPages)); err != nil {
		return err
	}
	if err := db.migrate(ctx, isNew); err != nil {
		return err
	}
	// A crash may have come between a deletion and its wipe. If the disk is full, reads must still work.
	db.unwiped = true
	if err := db.wipe(ctx); !full(err) {
		return err
	}
	return nil
}

// create builds a new file under another name, so that a file that exists is
// either whole or damaged, and an emptied one is never taken for a new one.
func (db *DB) create() error {
	if log, err := os.Stat(db.options.Path + "-wal"); err == nil && log.Size() > 0 {
		return ErrDamaged
	}
	draft := db.options.Path + ".new"
	if err := os.WriteFile(draft, nil, 0o600); err != nil {
		return err
	}
	defer os.Remove(draft)
	pool, err := sql.Open("sqlite", dsn(draft, "journal_mode(OFF)", "synchronous(FULL)"))
	if err != nil {
		return err
	}
	_, err = pool.Exec(fmt.Sprintf("BEGIN; %s; PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT; PRAGMA journal_mode = WAL",
		db.options.Schema, applicationID, db.options.Format))
	if err := errors.Join(err, pool.Close()); err != nil {
		return err
	}
	return os.Rename(draft, db.options.Path)
}

// checkHeader runs before SQLite sees the file, since SQLite would discard the log of an empty one.
func (db *DB) checkHeader() error {
	file, err := os.OpenFile(db.options.Path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	var id [4]byte
	if _, err := file.ReadAt(id[:], 68); err != nil || string(id[:]) != "Stma" {
		return ErrDamaged
	}
	return nil
}

// check opens the guard, and reads the whole file through it.
func (db *DB) check(ctx context.Context) (err error) {
	if db.guard, err = sql.Open("sqlite", dsn(db.options.Path, "busy_timeout(10000)", "cache_size(-256)")+"&mode=ro"); err != nil {
		return err
	}
	var format int
	var verdict string
	if err := db.guard.QueryRowContext(ctx, "PRAGMA user_version").Scan(&format); err != nil {
		return err
	}
	if format > db.options.Format {
		return fmt.Errorf("it has format %d, and this release reads up to format %d; upgrade Stemma", format, db.options.Format)
	}
	if err := db.guard.QueryRowContext(ctx, "PRAGMA quick_check(1)").Scan(&verdict); err != nil {
		return err
	}
	if verdict != "ok" {
		return ErrDamaged
	}
	return nil
}

// Close waits for the writer, and leaves the database as one file. A second call does nothing.
func (db *DB) Close() error {
	db.turn <- struct{}{}
	defer func() { <-db.turn }()
	if !db.lock.Locked() {
		return nil
	}
	err := db.wipe(context.Background())
	if err == nil {
		err = db.guard.Close()
	}
	return db.explain(errors.Join(err, db.release()))
}

func (db *DB) release() error {
	var errs []error
	if db.conn != nil {
		db.writer.close()
		db.readers.close()
		errs = append(errs, db.conn.Close())
	}
	if db.pool != nil {
		errs = append(errs, db.pool.Close())
	}
	if db.guard != nil {
		errs = append(errs, db.guard.Close())
	}
	return errors.Join(append(errs, db.lock.Unlock())...)
}

// statements prepares each statement once. They are constants, so there are few.
type statements struct {
	prepare  func(context.Context, string) (*sql.Stmt, error)
	prepared sync.Map
}

func (s *statements) get(ctx context.Context, query string) (*sql.Stmt, error) {
	if statement, ok := s.prepared.Load(query); ok {
		return statement.(*sql.Stmt), nil
	}
	statement, err := s.prepare(ctx, query)
	if err != nil {
		return nil, err
	}
	if first, raced := s.prepared.LoadOrStore(query, statement); raced {
		return first.(*sql.Stmt), statement.Close()
	}
	return statement, nil
}

func (s *statements) close() {
	for _, statement := range s.prepared.Range {
		statement.(*sql.Stmt).Close()
	}
}
