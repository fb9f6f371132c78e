package sqlitedb

import (
	"context"
	"errors"
	"testing"

	"github.com/stemma-memory/stemma/internal/migrate"
)

// countVisits would count a row twice if a batch were repeated.
const countVisits = `UPDATE notes SET visits = visits + 1 WHERE rowid > ?1 AND rowid <= ?2`

var addVisits = Schema("add visits", `ALTER TABLE notes ADD COLUMN visits INTEGER NOT NULL DEFAULT 0; CREATE INDEX notes_by_visits ON notes (visits)`)

func later(options Options, steps ...Step) Options {
	options.Format++
	options.Steps = steps
	return options
}

func TestMigrationResumesAfterACrash(t *testing.T) {
	const notes = 2*migrate.BatchSize + 1
	old := optionsIn(t.TempDir())
	db := open(t, old)
	must(t, exec(db, addNotes, notes))
	must(t, db.Close())

	var copied Options
	_, err := Open(later(old, addVisits, BackfillFunc("visit", "notes", func(ctx context.Context, tx *Tx, after, last int64) error {
		if _, err := tx.Exec(ctx, countVisits, after, last); err != nil || after == 0 {
			return err
		}
		copied = crashed(t, tx.db)
		return errors.New("the second batch fails")
	})))
	says(t, err, `migration step "visit": the second batch fails`)

	for _, options := range []Options{old, copied} {
		_, err = Open(options)
		says(t, err, "upgrade Stemma")
		for range 2 {
			db := open(t, later(options, addVisits, Backfill("visit", "notes", countVisits)))
			if once, err := Value[int](t.Context(), db, `SELECT count(*) FROM notes WHERE visits = 1`); err != nil || once != notes {
				t.Errorf("%d notes were visited once (%v), want %d", once, err, notes)
			}
			must(t, db.Close())
		}
	}
}

func TestNewFileTakesTheSteps(t *testing.T) {
	db := open(t, later(optionsIn(t.TempDir()), addVisits, Backfill("visit", "notes", countVisits)))
	must(t, exec(db, `INSERT INTO notes (visits) VALUES (1)`))
}

func TestStepsWithOneNameAreRefused(t *testing.T) {
	_, err := Open(later(optionsIn(t.TempDir()), addVisits, addVisits))
	says(t, err, `two migration steps are named "add visits"`)
}
