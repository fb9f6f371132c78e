package importer

import (
	"database/sql"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/knowledge"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sample(name string) string { return string(must(os.ReadFile(filepath.Join("testdata", name)))) }

var hasOwnSources = regexp.MustCompile(`"(stemma|mapping|chat_messages|messages)"`)

// prepare reads content as the source "s", unless it is an export or holds chats.
func prepare(t *testing.T, content string, o Options) (*Plan, error) {
	t.Helper()
	if !hasOwnSources.MatchString(content) && o.Source == "" {
		o.Source = "s"
	}
	plan, err := Prepare(t.Context(), strings.NewReader(content), "", o)
	if err == nil {
		t.Cleanup(func() { plan.Close() })
	}
	return plan, err
}

func planOf(t *testing.T, content string, o Options) *Plan {
	t.Helper()
	plan, err := prepare(t, content, o)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

// bodies returns all that a plan would send.
func bodies(t *testing.T, p *Plan) (all []string) {
	t.Helper()
	for kind := range itemKinds {
		err := p.stage.batches(kind, func(batch []item) error {
			for _, item := range batch {
				all = append(all, strings.TrimSpace(string(item.body)))
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return all
}

var (
	planning = knowledge.Entity{Type: "技能", Name: "planning"}
	lantern  = knowledge.Entity{Type: "project", Name: "Lantern"}
)

// graphDB writes a database of the Memory Graph skill, runs more statements on it, and returns its path.
func graphDB(t testing.TB, more string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "graph #1.db")
	db := must(sql.Open("sqlite", path))
	defer db.Close()
	must(db.Exec(strings.NewReplacer("$planning", planning.ID(), "$lantern", lantern.ID()).Replace(`
		CREATE TABLE nodes (id TEXT PRIMARY KEY, type_ TEXT, name TEXT, meta TEXT, updated_at TEXT);
		CREATE TABLE edges (id TEXT PRIMARY KEY, source TEXT, rel TEXT, target TEXT, weight REAL, meta TEXT, updated_at TEXT);
		INSERT INTO nodes VALUES ('$planning', '技能', 'planning', '{"trigger": "复杂任务"}', '2025-01-01'), ('$lantern', 'project', 'Lantern', NULL, NULL);
		INSERT INTO edges VALUES
			('e1', '$planning', '用于', 'Lantern#project', 0.8, '{}', NULL),
			('e2', '$lantern', 'uses', 'C##technology', NULL, '', NULL),
			('e3', '$lantern', 'uses', '0123456789abcdef', 1, NULL, NULL);` + more)))
	return path
}
