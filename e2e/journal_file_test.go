package e2e

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/service"
)

func journalAt(path string) apitest.Option {
	return func(c *service.Config) { c.JournalFile = path }
}

func overwrite(t *testing.T, path string, content []byte) {
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
}

// journalled returns a service that has forgotten something, and its journal's path.
func journalled(t *testing.T, stores apitest.Stores) (*apitest.Server, string) {
	path := filepath.Join(t.TempDir(), "journal.jsonl")
	s := apitest.Start(t, stores, journalAt(path))
	s.Remember(says("s", "gone", "forgotten"), says("s", "kept", "stays"))
	receipt := apitest.Call[api.Forgotten](s.Client, "DELETE", "memories/gone", nil)
	equal(t, "journalled before the answer", bytes.Contains(readFile(t, path), []byte(receipt.ID)), true)
	return s, path
}

func TestABadJournalStopsTheStart(t *testing.T) {
	other, foreign := journalled(t, apitest.Embedded(t))
	other.Stop()
	s, path := journalled(t, apitest.Preferred(t))
	s.Stop()
	whole := readFile(t, path)
	refuses := func(path, cause string) {
		t.Helper()
		graph, index := s.Stores.Open(t)
		defer graph.Close()
		defer index.Close()
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		err := service.New(service.Config{Graph: graph, Index: index, Embedder: &apitest.Words{}, Policy: memory.DefaultPolicy, Logger: s.Config.Logger, JournalFile: path}).Run(ctx)
		if err == nil || !strings.Contains(err.Error(), "STEMMA_JOURNAL_FILE") || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
	refuses(foreign, "another record")
	refuses(filepath.Join(path, "below a file"), "writable")
	overwrite(t, path, bytes.Replace(whole, []byte(`"delete"`), []byte(`"delete`), 1))
	refuses(path, "line 2")

	for what, content := range map[string][]byte{"a torn line": whole[:len(whole)-20], "an emptied file": nil} {
		overwrite(t, path, content)
		s.Restart(journalAt(path))
		equal(t, what+" is mended from the record", string(s.Do("GET", "/v1/admin/journal", nil).Body), string(whole))
		s.Stop()
	}
}

func TestNothingIsForgottenThatTheJournalWouldLack(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s, path := journalled(t, stores)
		whole := readFile(t, path)
		overwrite(t, path, append([]byte("scribbled\n"), whole...))
		equal(t, "forgetting", refusalOf(s.Client, "DELETE", "memories/kept", nil).Code, "unavailable")
		equal(t, "reading", getMemory(s.Client, "kept").Text, "stays")
		equal(t, "/readyz names the file", strings.Contains(string(s.Do("GET", "/readyz", nil).Body), "journal"), true)
		equal(t, "the log names the line", strings.Contains(s.Log.String(), "line 1"), true)
		overwrite(t, path, whole)
		equal(t, "once it is put back", apitest.Call[api.Forgotten](s.Client, "DELETE", "memories/kept", nil).Deleted, []string{"kept"})
	})
}

func TestEachReplicasJournalGetsTheOthersLines(t *testing.T) {
	first, firstPath := journalled(t, apitest.Servers(t))
	secondPath := filepath.Join(t.TempDir(), "journal.jsonl")
	second, fileless := apitest.Start(t, first.Stores, journalAt(secondPath)), apitest.Start(t, first.Stores)
	receipts := []api.Forgotten{
		apitest.Call[api.Forgotten](second.Client, "DELETE", "memories/kept", nil),
		apitest.Call[api.Forgotten](fileless.Client, "POST", "sources/s/revoke", nil),
	}
	for _, path := range []string{firstPath, secondPath} {
		apitest.Await(t, "every line", func() bool {
			lines := string(readFile(t, path))
			return strings.Count(lines, "\n") == 4 && strings.Contains(lines, receipts[0].ID) && strings.Contains(lines, receipts[1].ID)
		})
	}
}
