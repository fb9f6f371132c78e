package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/stemma-memory/stemma/internal/datadir"
)

// home is the stack's folder. It lies below the embedded stores, and has an
// index of its own, since an index follows one record.
type home struct {
	dir      string
	password string
	lock     *flock.Flock
}

// openHome keeps other stacks out of the folder, and makes Neo4j's password the first time.
func openHome() (h *home, err error) {
	base := os.Getenv("STEMMA_DATA_DIR")
	if base == "" {
		if base, err = datadir.Default(); err != nil {
			return nil, err
		}
	}
	h = &home{dir: filepath.Join(base, "stack")}
	if err := os.MkdirAll(h.dir, 0o700); err != nil {
		return nil, fmt.Errorf("%w; set another STEMMA_DATA_DIR", err)
	}
	h.lock = flock.New(filepath.Join(h.dir, "stack.lock"))
	if locked, err := h.lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, fmt.Errorf("%s is in use by another stack; stop that one, or set another STEMMA_DATA_DIR", h.dir)
	}

	password, err := os.ReadFile(h.passwordFile())
	if errors.Is(err, fs.ErrNotExist) {
		password = []byte(rand.Text() + "\n")
		err = os.WriteFile(h.passwordFile(), password, 0o600)
	}
	if err != nil {
		h.close()
		return nil, err
	}
	h.password = strings.TrimSpace(string(password))
	return h, nil
}

func (h *home) passwordFile() string { return filepath.Join(h.dir, "neo4j-password") }

func (h *home) close() { _ = h.lock.Close() } // The lock ends with the process in any case.
