package e2e

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contentOf(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	succeed(t, err)
	return content
}

// stock writes some memories, and returns them.
func stock(c apitest.Client) textsByID {
	c.T.Helper()
	c.AwaitIndexed()
	texts := textsByID{}
	for _, m := range c.Remember(many(30, func(i int) api.Statement { return says("s", name("m", i), name("word", i)) })...) {
		texts[m.ID] = m.Text
	}
	return texts
}

// stockFolder leaves some memories in a data folder that was closed in good order.
func stockFolder(t *testing.T, dir string) textsByID {
	s := apitest.Start(t, apitest.Stores{DataDir: dir}, keywordsOnly)
	defer s.Stop()
	return stock(s.Client)
}

func TestTwoServicesOnOneFolder(t *testing.T) {
	apitest.OnEachPairing(t, func(t *testing.T, stores apitest.Stores) {
		first := apitest.Spawn(t, stores.Env()...)
		want := stock(first.Client)
		if stores.DataDir != "" {
			refusesToStart(t, "is in use by another Stemma process", stores.Env()...)
		} else {
			apitest.Spawn(t, stores.Env()...).Remember(says("s", "second", "replica"))
			want["second"] = "replica"
		}
		first.Remember(says("s", "first", "afterwards"))
		want["first"] = "afterwards"

		first.Kill()
		holdsExactly(apitest.Spawn(t, stores.Env()...).Client, want)
	})
}

func TestAFileThatCannotBeReadIsLeftAlone(t *testing.T) {
	const pageSize, formatOffset = 4096, 60
	sound := t.TempDir()
	want := stockFolder(t, sound)
	for _, c := range []struct {
		name, message string
		spoil         func([]byte) []byte
	}{
		{"emptied", "%s in the data folder is damaged", func([]byte) []byte { return nil }},
		{"cut short", "%s in the data folder is damaged", func(b []byte) []byte { return b[:len(b)/2] }},
		{"another kind of file", "%s in the data folder is damaged", func([]byte) []byte { return bytes.Repeat([]byte("text\n"), 5000) }},
		{"a page overwritten", "%s in the data folder is damaged", func(b []byte) []byte {
			copy(b[2*pageSize:], bytes.Repeat([]byte{0xff}, pageSize))
			return b
		}},
		{"a newer format", "%s: it has format 1000, and this release reads up to", func(b []byte) []byte {
			binary.BigEndian.PutUint32(b[formatOffset:], 1000)
			return b
		}},
	} {
		for _, file := range []string{"graph.db", "index.db"} {
			t.Run(c.name+"/"+file, func(t *testing.T) {
				t.Parallel()
				stores := apitest.Embedded(t)
				succeed(t, os.CopyFS(stores.DataDir, os.DirFS(sound)))
				path := filepath.Join(stores.DataDir, file)
				spoilt := c.spoil(contentOf(t, path))
				succeed(t, os.WriteFile(path, spoilt, 0o600))

				refusesToStart(t, fmt.Sprintf(c.message, file), stores.Env()...)
				equal(t, "the file is as it was", bytes.Equal(contentOf(t, path), spoilt), true)

				// The remedies: a backup for the record, and a rebuild for the index.
				if succeed(t, os.Remove(path)); file == "graph.db" {
					succeed(t, os.WriteFile(path, contentOf(t, filepath.Join(sound, file)), 0o600))
				}
				holdsExactly(apitest.Spawn(t, stores.Env()...).Client, want)
			})
		}
	}
}

// After a crash the latest writes are in the log alone, which SQLite would discard beside an empty file.
func TestTheLogOfALostFileIsKept(t *testing.T) {
	stores := apitest.Embedded(t)
	p := apitest.Spawn(t, stores.Env()...)
	want := stock(p.Client)
	p.Kill()
	path := filepath.Join(stores.DataDir, "graph.db")
	backup := contentOf(t, path)

	succeed(t, os.Truncate(path, 0))
	refusesToStart(t, "graph.db in the data folder is damaged", stores.Env()...)
	succeed(t, os.Remove(path))
	refusesToStart(t, "graph.db in the data folder is damaged", stores.Env()...)

	succeed(t, os.WriteFile(path, backup, 0o600))
	holdsExactly(apitest.Spawn(t, stores.Env()...).Client, want)
}
