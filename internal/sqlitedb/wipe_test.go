package sqlitedb

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"
)

const noteCount = 1500

// churn inserts notes of many sizes in random order, which makes SQLite move
// them between pages, and then deletes the doomed ones in a second transaction.
func churn(t *testing.T, db *DB, wipe bool) {
	t.Helper()
	r := rand.New(rand.NewPCG(1, 1))
	must(t, db.Write(t.Context(), func(tx *Tx) error {
		for _, id := range r.Perm(noteCount) {
			text := fmt.Sprintf("%04d%s%s", r.IntN(10000), []string{"DOOMED", "SPARED"}[id%2], strings.Repeat(".", r.IntN(300)))
			if id%100 == 0 {
				text = strings.Repeat(text, 100) // It overflows its page.
			}
			_, err := tx.Exec(t.Context(), `INSERT INTO notes VALUES (?1, ?2)`, id, text)
			must(t, err)
		}
		return nil
	}))
	must(t, db.Write(t.Context(), func(tx *Tx) error {
		if wipe {
			tx.Wipe()
		}
		_, err := tx.Exec(t.Context(), `DELETE FROM notes WHERE id % 2 = 0`)
		return err
	}))
}

func doomedCopies(t *testing.T, db *DB) int {
	t.Helper()
	files := contents(t, db.options)
	return len(regexp.MustCompile("DOOMED").FindAll(bytes.Join(files[:], nil), -1))
}

func isWiped(t *testing.T, db *DB) {
	t.Helper()
	if n := doomedCopies(t, db); n > 0 {
		t.Errorf("%d copies of deleted notes remain", n)
	}
	spared, err := Value[int](t.Context(), db, `SELECT count(*) FROM notes WHERE text LIKE '%SPARED%'`)
	must(t, err)
	verdict, err := Value[string](t.Context(), db, `PRAGMA integrity_check`)
	if err != nil || verdict != "ok" || spared != noteCount/2 {
		t.Errorf("%d of %d other notes remain, and the check says %q, %v", spared, noteCount/2, verdict, err)
	}
}

func TestWipeLeavesNoCopy(t *testing.T) {
	db := open(t, optionsIn(t.TempDir()))
	churn(t, db, true)
	isWiped(t, db)
}

// This shows that the other tests depend on cleanPages.
func TestSecureDeleteAloneLeavesCopies(t *testing.T) {
	db := open(t, optionsIn(t.TempDir()))
	churn(t, db, false)
	_, err := db.conn.ExecContext(t.Context(), `PRAGMA wal_checkpoint(TRUNCATE)`)
	must(t, err)
	if len(contents(t, db.options)[1]) > 0 {
		t.Fatal("the log was not emptied")
	}
	if doomedCopies(t, db) == 0 {
		t.Error("no copy remains, so churn no longer makes SQLite leave any")
	}
}

func TestOpenFinishesAWipeThatACrashCutOff(t *testing.T) {
	db := open(t, optionsIn(t.TempDir()))
	churn(t, db, false)
	isWiped(t, open(t, crashed(t, db)))
}

func TestPingFinishesAWipeThatAReaderHeldUp(t *testing.T) {
	db := open(t, optionsIn(t.TempDir()))
	churn(t, db, false)
	db.readerWait = 0
	_, err := db.conn.ExecContext(t.Context(), `PRAGMA busy_timeout = 0`)
	must(t, err)
	rows, err := db.pool.Query(`SELECT id FROM notes`)
	must(t, err)
	rows.Next()
	committed := false
	err = db.Write(t.Context(), func(tx *Tx) error {
		tx.Wipe()
		tx.OnCommit(func() { committed = true })
		return nil
	})
	must(t, rows.Close())
	says(t, err, "not yet wiped")
	if !committed {
		t.Error("OnCommit did not run")
	}
	must(t, db.Ping(t.Context()))
	isWiped(t, db)
}

func TestCloseKeepsALogThatItCouldNotWipe(t *testing.T) {
	options := optionsIn(t.TempDir())
	db := open(t, options)
	churn(t, db, false)
	_, err := db.conn.ExecContext(t.Context(), `PRAGMA query_only = ON`)
	must(t, err)
	says(t, db.Close(), "read-only")

	db = open(t, options)
	isWiped(t, db)
	must(t, db.Close())
	if log := contents(t, options)[1]; log != nil {
		t.Errorf("a clean Close left a log of %d bytes", len(log))
	}
}

// No read lasts long, but one is always under way. The second takes the place in the log's index that the first has left.
func TestReadsThatOverlapDoNotHoldUpAWipe(t *testing.T) {
	db := open(t, optionsIn(t.TempDir()))
	churn(t, db, false)
	must(t, exec(db, `UPDATE notes SET text = 'SPARED' WHERE id = 1`))
	read := func() *sql.Rows {
		rows, err := db.pool.Query(`SELECT id FROM notes`)
		must(t, err)
		rows.Next()
		return rows
	}
	reading, wiped := read(), make(chan error)
	go func() {
		wiped <- db.Write(t.Context(), func(tx *Tx) error {
			tx.Wipe()
			_, err := tx.Exec(t.Context(), `UPDATE notes SET text = 'SPARED again' WHERE id = 1`)
			return err
		})
	}()
	time.Sleep(500 * time.Millisecond)
	must(t, reading.Close())
	for reading = read(); ; {
		select {
		case err := <-wiped:
			must(t, errors.Join(err, reading.Close()))
			isWiped(t, db)
			return
		case <-time.After(time.Millisecond):
			next := read()
			must(t, reading.Close())
			reading = next
		}
	}
}
