package sqlitedb

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"syscall"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/stemma-memory/stemma/internal/problem"
)

// ErrDamaged, returned while reading a row, reports the file as damaged, with its remedy.
var ErrDamaged = errors.New("it failed its check")

func code(err error) int {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return e.Code()
	}
	return codes.SQLITE_OK
}

// primary is a result code without its extension.
func primary(err error) int { return code(err) & 0xff }

func full(err error) bool {
	return primary(err) == codes.SQLITE_FULL || code(err) == codes.SQLITE_IOERR_SHMSIZE || errors.Is(err, syscall.ENOSPC)
}

// explain names the remedy. The path goes in the cause, which callers of the API don't see.
func (db *DB) explain(err error) error {
	if _, explained := errors.AsType[*problem.Error](err); err == nil || explained || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	cause := fmt.Errorf("%s: %w", db.options.Path, err)
	switch kind := primary(err); {
	case full(err):
		return problem.Down("the disk of the data folder is full, and the change was not stored; free some space and try again", cause)
	case errors.Is(err, ErrDamaged) || kind == codes.SQLITE_CORRUPT || kind == codes.SQLITE_NOTADB:
		return problem.Down(fmt.Sprintf("%s in the data folder is damaged, and has been left as it is; %s", filepath.Base(db.options.Path), db.options.Remedy), cause)
	case errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) || kind == codes.SQLITE_READONLY || kind == codes.SQLITE_CANTOPEN:
		return problem.Down("the data folder is read-only; make it writable, or set another STEMMA_DATA_DIR", cause)
	case errors.Is(err, syscall.ENOTDIR):
		return problem.Down("the data folder is not a folder; set another STEMMA_DATA_DIR", cause)
	case kind == codes.SQLITE_IOERR || kind == codes.SQLITE_BUSY:
		return problem.Down("the data folder can't be read or written; check its disk, its quota and its free space", cause)
	}
	return cause
}

func wipePending(err error) error {
	if err == nil {
		return nil
	}
	return problem.Down("it has been forgotten, but not yet wiped from the data folder; check the disk's free space, and the service finishes by itself", err)
}
