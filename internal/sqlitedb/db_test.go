package sqlitedb

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const remedy = "fetch the spare"

func optionsIn(dir string) Options {
	return Options{
		Path: filepath.Join(dir, "test.db"), Format: 2, Remedy: remedy,
		Schema: `CREATE TABLE notes (id INTEGER PRIMARY KEY, text TEXT); CREATE INDEX notes_by_text ON notes (text)`,
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, options Options) *DB {
	t.Helper()
	db, err := Open(options)
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	return db
}

func exec(db *DB, query string, args ...any) error {
	return db.Write(context.Background(), func(tx *Tx) error {
		_, err := tx.Exec(context.Background(), query, args...)
		return err
	})
}

const addNotes = `WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?1) INSERT INTO notes (text) SELECT printf('%0100d', i) FROM n`

func hasNotes(t *testing.T, db *DB, want int) {
	t.Helper()
	if got, err := Value[int](t.Context(), db, `SELECT count(*) FROM notes`); err != nil || got != want {
		t.Fatalf("got %d notes and %v, want %d", got, err, want)
	}
}

func says(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("got %v, want an error that says %q", err, want)
	}
}

// contents returns the file and its log, either of which may be missing.
func contents(t *testing.T, options Options) (files [2][]byte) {
	t.Helper()
	for i, suffix := range []string{"", "-wal"} {
		var err error
		if files[i], err = os.ReadFile(options.Path + suffix); !errors.Is(err, os.ErrNotExist) {
			must(t, err)
		}
	}
	return files
}

// crashed returns a copy of an open database, as a kill would leave it.
func crashed(t *testing.T, db *DB) Options {
	t.Helper()
	files, options := contents(t, db.options), optionsIn(t.TempDir())
	must(t, errors.Join(os.WriteFile(options.Path, files[0], 0o600), os.WriteFile(options.Path+"-wal", files[1], 0o600)))
	return options
}

func TestSecondOpenerIsRefused(t *testing.T) {
	options := optionsIn(filepath.Join(t.TempDir(), "a b#%", "数据"))
	db := open(t, options)
	for range 2 { // A refusal must not release the lock.
		_, err := Open(options)
		says(t, err, "in use by another Stemma process")
	}
	must(t, exec(db, addNotes, 3))
	must(t, db.Close())
	hasNotes(t, open(t, options), 3)
}

func TestCommitSurvivesACrash(t *testing.T) {
	db := open(t, optionsIn(t.TempDir()))
	must(t, exec(db, addNotes, 300))
	hasNotes(t, open(t, crashed(t, db)), 300)
}

func TestUnusableFileIsRefusedAndLeftUnchanged(t *testing.T) {
	rewrite := func(change func([]byte) []byte) func(*testing.T, *Options) {
		return func(t *testing.T, o *Options) { must(t, os.WriteFile(o.Path, change(contents(t, *o)[0]), 0o600)) }
	}
	for _, test := range []struct {
		name, want string
		spoil      func(*testing.T, *Options)
	}{
		{"emptied", remedy, rewrite(func([]byte) []byte { return nil })},
		{"cut short", remedy, rewrite(func(b []byte) []byte { return b[:len(b)/2] })},
		{"another program's", remedy, rewrite(func(b []byte) []byte { copy(b[68:], "Else"); return b })},
		{"a page overwritten", remedy, rewrite(func(b []byte) []byte { copy(b[5*4096:], bytes.Repeat([]byte{0xff}, 4096)); return b })},
		{"newer", "upgrade Stemma", func(_ *testing.T, o *Options) { o.Format-- }},
	} {
		for _, ending := range []string{"closed", "crashed"} {
			t.Run(test.name+"/"+ending, func(t *testing.T) {
				options := optionsIn(t.TempDir())
				db := open(t, options)
				must(t, exec(db, addNotes, 1000))
				must(t, db.Close())
				if ending == "crashed" {
					db = open(t, options)
					must(t, exec(db, `INSERT INTO notes (text) VALUES ('only in the log')`))
					options = crashed(t, db)
				}
				test.spoil(t, &options)
				before := contents(t, options)
				_, err := Open(options)
				says(t, err, test.want)
				if after := contents(t, options); !slices.EqualFunc(before[:], after[:], bytes.Equal) {
					t.Error("the file or its log was changed")
				}
			})
		}
	}
}

func TestLogWithoutItsFileIsRefused(t *testing.T) {
	db := open(t, optionsIn(t.TempDir()))
	must(t, exec(db, addNotes, 1))
	options := crashed(t, db)
	must(t, os.Remove(options.Path))
	_, err := Open(options)
	says(t, err, remedy)
}

func TestFolderThatIsAFile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o600))
	_, err := Open(optionsIn(file))
	says(t, err, "not a folder")
}

func TestFailedWriteChangesNothing(t *testing.T) {
	db := open(t, optionsIn(t.TempDir()))
	commits := 0
	for _, outcome := range []error{errors.New("refused"), nil} {
		err := db.Write(t.Context(), func(tx *Tx) error {
			tx.OnCommit(func() { commits++; hasNotes(t, db, 5) })
			_, err := tx.Exec(t.Context(), addNotes, 5)
			must(t, err)
			hasNotes(t, db, 0)
			return outcome
		})
		if !errors.Is(err, outcome) {
			t.Fatalf("got %v, want %v", err, outcome)
		}
	}
	if commits != 1 {
		t.Errorf("OnCommit ran %d times, want once", commits)
	}
}

func TestFullFileLosesNothing(t *testing.T) {
	db := open(t, optionsIn(t.TempDir()))
	must(t, exec(db, addNotes, 10))
	must(t, exec(db, `PRAGMA max_page_count = 10`))
	says(t, exec(db, addNotes, 1000), "is full")
	hasNotes(t, db, 10)
	must(t, exec(db, `PRAGMA max_page_count = 1000`))
	must(t, exec(db, addNotes, 1000))
	hasNotes(t, db, 1010)
}
