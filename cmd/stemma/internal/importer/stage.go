package importer

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/stemma-memory/stemma/internal/sqlitedb"
)

// itemKind is also the order of sending: a memory's relations may name any entity.
type itemKind int

const (
	entityItem itemKind = iota
	relationItem
	memoryItem
	chatItem
	itemKinds
)

const stageSchema = `
PRAGMA journal_mode = OFF;
-- What is sent, in the order of the file. A fingerprint tells repeats, and a subject is a memory's or a conversation's id, or a fact's key.
CREATE TABLE items (kind INTEGER, subject TEXT, fingerprint TEXT UNIQUE, place TEXT, body BLOB);
CREATE INDEX items_by_subject ON items (subject, kind);
-- What the file calls its entities.
CREATE TABLE handles (handle TEXT PRIMARY KEY, type TEXT, name TEXT) WITHOUT ROWID;
-- The memories that are linked to before the file has stated them.
CREATE TABLE needs (id TEXT UNIQUE, place TEXT);
-- The beginnings of the chats that have no id, and whether a chat went on from there.
CREATE TABLE openings (hash TEXT PRIMARY KEY, conversation TEXT, continued INTEGER) WITHOUT ROWID;
BEGIN`

// stage holds what has been checked until it is sent. It is a nameless SQLite
// database, which spills to disk beyond its cache and leaves no file behind.
type stage struct {
	warnings
	// ctx is that of Prepare, and ends the reading of a long file.
	ctx     context.Context
	options Options
	dates   dateReader
	counts  [itemKinds]int
	// anchored is true if a memory derives from the import's anchor.
	anchored bool
	faded    int
	// conversations and messages count what the items of chatItem hold.
	conversations, messages int
	// ownIDs are the ids that the file gives, up to one more than mostLookups.
	ownIDs []string

	db       *sql.DB
	prepared map[string]*sql.Stmt
}

func newStage(ctx context.Context, o Options, notes warnings) (*stage, error) {
	db, err := sqlitedb.OpenPlain("")
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1) // Each connection would have a database of its own.
	if _, err := db.Exec(stageSchema); err != nil {
		return nil, errors.Join(scratchError(err), db.Close())
	}
	return &stage{warnings: notes, ctx: ctx, options: o, dates: dateReader{order: o.DateOrder, zone: o.TimeZone}, db: db, prepared: map[string]*sql.Stmt{}}, nil
}

func (s *stage) close() error { return s.db.Close() }

func scratchError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("use the temporary folder: %w", err)
}

// row runs a statement that returns at most one row, and reports whether it did.
func (s *stage) row(query string, args []any, into ...any) (found bool, err error) {
	if err := s.ctx.Err(); err != nil {
		return false, err
	}
	if s.prepared[query] == nil {
		if s.prepared[query], err = s.db.Prepare(query); err != nil {
			return false, scratchError(err)
		}
	}
	if err = s.prepared[query].QueryRow(args...).Scan(into...); errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	return err == nil, scratchError(err)
}

func (s *stage) holds(kind itemKind, subject string) (bool, error) {
	return s.row(`SELECT 1 FROM items WHERE subject = ? AND kind = ? LIMIT 1`, []any{subject, kind}, new(int))
}

// put adds an item, unless one has the same fingerprint.
func (s *stage) put(kind itemKind, at place, subject, fingerprint string, body []byte) (added bool, err error) {
	added, err = s.row(`INSERT OR IGNORE INTO items VALUES (?, ?, ?, ?, ?) RETURNING 1`, []any{kind, subject, fingerprint, string(at), body}, new(int))
	if added {
		s.counts[kind]++
	}
	return added, err
}

// item is the body of a request, as one line of JSON.
type item struct {
	at   place
	body []byte
}

// batches yields the items of a kind, in groups that one request can carry.
func (s *stage) batches(kind itemKind, yield func([]item) error) error {
	const mostItems, mostBytes = 250, 2 << 20
	var batch []item
	size := 0
	err := s.scan(`SELECT place, body FROM items NOT INDEXED WHERE kind = ? ORDER BY rowid`, func(next item) error {
		if len(batch) == mostItems || len(batch) > 0 && size+len(next.body) > mostBytes {
			if err := yield(batch); err != nil {
				return err
			}
			batch, size = nil, 0
		}
		batch, size = append(batch, next), size+len(next.body)
		return nil
	}, kind)
	if err != nil || len(batch) == 0 {
		return err
	}
	return yield(batch)
}

// needs yields the id of each memory that the namespace must already hold.
func (s *stage) needs(yield func(at place, id string) error) error {
	return s.scan(`SELECT place, id FROM needs ORDER BY rowid`, func(need item) error { return yield(need.at, string(need.body)) })
}

// about yields the items with a subject, in the order of the file.
func (s *stage) about(kind itemKind, subject string, yield func(item) error) error {
	return s.scan(`SELECT place, body FROM items WHERE subject = ? AND kind = ? ORDER BY rowid`, yield, subject, kind)
}

func (s *stage) scan(query string, yield func(item) error, args ...any) error {
	rows, err := s.db.Query(query, args...)
	if err != nil {
		return scratchError(err)
	}
	defer rows.Close()
	for rows.Next() {
		var next item
		if err := rows.Scan(&next.at, &next.body); err != nil {
			return scratchError(err)
		}
		if err := yield(next); err != nil {
			return err
		}
	}
	return scratchError(rows.Err())
}

// encode returns a line of JSON. It leaves <, > and & as they are, so that metadata keeps its size.
func encode(v any) ([]byte, error) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return buffer.Bytes(), err
}
