package sqlitedb

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"time"
)

// The layouts here are those of https://www.sqlite.org/fileformat2.html.
const (
	logHeaderSize   = 32
	frameHeaderSize = 24
)

var errBusy = errors.New("a read held up the write-ahead log")

// wipe folds the log into the file and empties it.
//
// secure_delete zeroes a row where it is when it is deleted. But when SQLite
// rebalances a tree it leaves old copies of the rows that it moved in the
// unused middle of their pages. Every changed page passes through the log, so
// those pages are cleaned first: the file then never holds such a copy, at a
// cost that follows the amount written and not the size of the file.
func (db *DB) wipe(ctx context.Context) error {
	pages, err := loggedPages(db.options.Path + "-wal")
	if err != nil {
		return err
	}
	if len(pages) > 0 {
		if _, err := db.exec("BEGIN IMMEDIATE"); err != nil {
			return err
		}
		tx := &Tx{db: db, leave: func() {}} // The caller holds the writer.
		if err := tx.commitAfter(func() error { return tx.cleanPages(ctx, pages) }); err != nil {
			return err
		}
	}
	if err := db.emptyLog(ctx); err != nil {
		return err
	}
	db.unwiped = false
	return nil
}

// emptyLog waits for the reads that began before the last commit, and not for later ones.
// TRUNCATE alone would wait for a place in the log's index to be free, which later reads may keep taken.
func (db *DB) emptyLog(ctx context.Context) error {
	var busy, logged, folded int
	for deadline := time.Now().Add(db.readerWait); ; time.Sleep(time.Millisecond) {
		if err := db.conn.QueryRowContext(ctx, "PRAGMA wal_checkpoint(PASSIVE)").Scan(&busy, &logged, &folded); err != nil {
			return err
		}
		if folded == logged {
			break
		}
		if time.Now().After(deadline) {
			return errBusy
		}
	}
	// Reads that begin from now on use the file alone.
	if err := db.conn.QueryRowContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)").Scan(&busy, &logged, &folded); err != nil {
		return err
	}
	if busy != 0 {
		return errBusy
	}
	return nil
}

// loggedPages returns the numbers of the pages that a write-ahead log has frames for.
func loggedPages(path string) ([]uint32, error) {
	log, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer log.Close()

	pages := map[uint32]bool{}
	var field [4]byte
	_, err = log.ReadAt(field[:], 8)
	frameSize := frameHeaderSize + int64(binary.BigEndian.Uint32(field[:]))
	for offset := int64(logHeaderSize); err == nil; offset += frameSize {
		if _, err = log.ReadAt(field[:], offset); err == nil {
			pages[binary.BigEndian.Uint32(field[:])] = true
		}
	}
	if err != io.EOF {
		return nil, err
	}
	return slices.Sorted(maps.Keys(pages)), nil
}

func (tx *Tx) cleanPages(ctx context.Context, numbers []uint32) error {
	var page []byte
	for _, number := range numbers {
		if number <= 1 { // The first page holds the schema only.
			continue
		}
		page = page[:0] // All pages share one buffer.
		err := tx.Each(ctx, "SELECT data FROM sqlite_dbpage WHERE pgno = ?", []any{number}, func(rows *sql.Rows) error {
			var data sql.RawBytes
			err := rows.Scan(&data)
			page = append(page, data...)
			return err
		})
		if err != nil {
			return err
		}
		if gap := unusedMiddle(page); len(bytes.Trim(gap, "\x00")) > 0 {
			clear(gap)
			if _, err := tx.Exec(ctx, "UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?", page, number); err != nil {
				return err
			}
		}
	}
	return nil
}

// unusedMiddle returns the bytes between a tree page's cell pointers and its
// cells. Any other page starts with a page number, whose first byte is 0 or 1
// below maxPages, and so is never taken for one of these types.
func unusedMiddle(page []byte) []byte {
	if len(page) == 0 {
		return nil
	}
	var header int
	switch page[0] {
	case 0x02, 0x05:
		header = 12
	case 0x0a, 0x0d:
		header = 8
	default:
		return nil
	}
	start, end := header+2*int(binary.BigEndian.Uint16(page[3:])), int(binary.BigEndian.Uint16(page[5:]))
	if start > end || end > len(page) {
		return nil
	}
	return page[start:end]
}

// maxPages is 128 GiB of 4 KiB pages.
const maxPages = 1<<25 - 1
