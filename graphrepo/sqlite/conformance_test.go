package sqlite_test

import (
	"testing"

	"github.com/stemma-memory/stemma/graphrepo"
	"github.com/stemma-memory/stemma/graphrepo/graphtest"
	"github.com/stemma-memory/stemma/graphrepo/sqlite"
)

func TestConformance(t *testing.T) {
	graphtest.Run(t, func(t *testing.T) graphrepo.Store {
		store, err := sqlite.Open(t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() {
			if err := store.Close(); err != nil {
				t.Error(err)
			}
		})
		return store
	})
}
