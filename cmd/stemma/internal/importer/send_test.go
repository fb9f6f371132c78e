package importer

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

func service(t *testing.T) *client.Client {
	server := apitest.Start(t, apitest.Preferred(t))
	return &client.Client{URL: server.URL, APIKey: server.Key}
}

func send(t *testing.T, to *client.Namespace, content string) (api.Imported, error) {
	t.Helper()
	plan, done := planOf(t, content, Options{}), 0
	result, err := plan.Send(t.Context(), to, func(n int) { done = n })
	if err == nil && done != plan.Total() {
		t.Errorf("progress ended at %d of %d", done, plan.Total())
	}
	return result.ImportReport.Imported, err
}

// census counts memories, entities and relations.
func census(t *testing.T, n *client.Namespace) [3]int {
	stats := must(n.Stats(t.Context()))
	return [3]int{stats.Memories.Total, stats.Graph.Nodes, stats.Graph.Edges}
}

func TestImportAgainAndRevoke(t *testing.T) {
	c := service(t)
	for name, file := range map[string]struct {
		content string
		want    [3]int
	}{
		"table": {sample("facts.csv"), [3]int{3, 0, 0}},
		"lines": {sample("memories.jsonl"), [3]int{4, 1, 0}}, // With the anchor.
		"MCP":   {sample("memory.jsonl"), [3]int{4, 3, 2}},
		"Mem0":  {sample("mem0.json"), [3]int{2, 0, 0}},
		"graph": {string(must(os.ReadFile(graphDB(t, "")))), [3]int{0, 3, 2}},
	} {
		t.Run(name, func(t *testing.T) {
			n := c.Namespace(name)
			first := must(send(t, n, file.content))
			again := must(send(t, n, file.content))
			if got := census(t, n); got != file.want || first.Skipped != 0 || again != (api.Imported{Skipped: first.Imported}) {
				t.Errorf("got %v after %+v and %+v, want %v", got, first, again, file.want)
			}
			must(n.Revoke(t.Context(), "s", api.Revocation{}))
			if _, err := send(t, n, file.content); client.Code(err) != "source_revoked" || census(t, n) != [3]int{} {
				t.Errorf("after revoking: %v, and %v are left", err, census(t, n))
			}
		})
	}
}

func TestEntityIDsCarryOver(t *testing.T) {
	n := service(t).Namespace("n")
	must(send(t, n, string(must(os.ReadFile(graphDB(t, ""))))))
	if e := must(n.Entity(t.Context(), planning.ID())); e.Type != "技能" || !slices.Equal(e.Sources, []string{"s"}) {
		t.Errorf("got %+v", e)
	}
}

func TestRecordsKeepTheirOwnSources(t *testing.T) {
	n := service(t).Namespace("n")
	file := "id,text,source_id,derived_from,supersedes\nbad,Wrong,tool,,\n"
	for i := range 300 { // The child is sent in a later request than its parent.
		file += fmt.Sprintf("f%d,Fact,chat,,\n", i)
	}
	file += "child,Follows,chat,bad,\nfix,Right,chat,,bad\n"
	must(send(t, n, file))
	if p := must(n.Memory(t.Context(), "f0")).Provenance; !slices.Equal(p.Sources, []string{"chat"}) || p.CorroborationCount != 0 {
		t.Errorf("got %+v", p)
	}
	if gone := must(n.Revoke(t.Context(), "tool", api.Revocation{})); gone.Counts.Deleted != 2 {
		t.Errorf("revoking a record's source deleted %v", gone.Deleted)
	}
	if again := must(send(t, n, file)); again != (api.Imported{Skipped: 303}) {
		t.Errorf("importing again gave %+v", again)
	}

	must(n.Delete(t.Context(), *anchor("s").ID, api.Deletion{}))
	must(n.Revoke(t.Context(), "s", api.Revocation{KeepCorroborated: true}))
	if left := census(t, n); left != [3]int{} {
		t.Errorf("%v are left after deleting the anchor and revoking the import", left)
	}
}

func TestRefusalsNameTheFilesLine(t *testing.T) {
	n := service(t).Namespace("n")
	_, err := send(t, n, "text,derived_from\na,\nb,nowhere\n")
	if client.Code(err) != "unknown_parent" || !strings.HasPrefix(err.Error(), "line 3: ") || census(t, n) != [3]int{} {
		t.Errorf("got %v, and %v were imported", err, census(t, n))
	}
	_, err = send(t, n, "Title\n\ntext,expected_version\na,\nb,4\n")
	if client.Code(err) != "version_conflict" || !strings.HasPrefix(err.Error(), "line 5: expected_version") {
		t.Errorf("got %v", err)
	}
}

func TestRowNumbersDoNotOverwriteAnotherFilesMemories(t *testing.T) {
	c := service(t)
	for _, rows := range []int{1, mostLookups + 1} {
		n := c.Namespace(fmt.Sprint(rows))
		must(n.Remember(t.Context(), api.Statement{ID: new("1"), Text: "Likes tea", Origin: api.Origin{SourceID: new("chat")}}))
		file := "ID,Text\n"
		for i := rows; i > 0; i-- {
			file += fmt.Sprintf("%d,Server %d is in Paris\n", i, i)
		}
		_, err := send(t, n, file)
		if client.Code(err) != "version_conflict" || !strings.HasPrefix(err.Error(), fmt.Sprintf("line %d: ", rows+1)) || census(t, n)[0] != 1 {
			t.Errorf("%d rows: got %v, and the namespace holds %v", rows, err, census(t, n))
		}
		must(planOf(t, file, Options{Overwrite: true}).Send(t.Context(), n, func(int) {}))
		must(send(t, n, strings.ReplaceAll(file, "Paris", "Lyon"))) // Its own source may edit it.
		must(planOf(t, strings.ReplaceAll(file, "Paris", "Lyon"), Options{Source: "other"}).Send(t.Context(), n, func(int) {}))
		if m := must(n.Memory(t.Context(), "1")); m.Text != "Server 1 is in Lyon" || m.Provenance.CorroborationCount != 1 {
			t.Errorf("%d rows: got %+v", rows, m)
		}
	}
}

func TestAResavedExportIsRestored(t *testing.T) {
	c := service(t)
	from, to := c.Namespace("from"), c.Namespace("to")
	export := func(n *client.Namespace) string {
		stream := must(n.Export(t.Context()))
		defer stream.Close()
		return string(must(io.ReadAll(stream)))
	}
	must(send(t, from, sample("memory.jsonl")))
	original := export(from)
	plan := must(Prepare(t.Context(), strings.NewReader(savedAs(utf16LE, byteOrderMark)(strings.ReplaceAll(original, "\n", "\r\n"))), "", Options{}))
	defer plan.Close()
	done := 0
	must(plan.Send(t.Context(), to, func(n int) { done = n }))
	if diff := cmp.Diff(original, export(to)); diff != "" || done != plan.Records || done == 0 {
		t.Errorf("after %d of %d records:\n%s", done, plan.Records, diff)
	}
	if _, err := prepare(t, original, Options{Source: "mine"}); err == nil || !strings.Contains(err.Error(), "--source") {
		t.Errorf("an export with --source: %v", err)
	}
}
