package e2e

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/service"
	"github.com/stemma-memory/stemma/vectorrepo"
)

func importReporting(c apitest.Client, lines string) api.ImportReport {
	c.T.Helper()
	return apitest.Call[api.ImportReport](c, "POST", "import", lines)
}

func memoryOf(c apitest.Client, id string) api.Memory {
	c.T.Helper()
	return apitest.Call[api.Memory](c, "GET", "memories/"+id, nil)
}

func forgets(c apitest.Client, method, path string, body any) []string {
	c.T.Helper()
	return set(apitest.Call[api.Forgotten](c, method, path, body).Deleted)
}

// onceAt calls do after the first piece that holds a mark.
func onceAt(mark string, do func()) func([]byte) {
	return func(piece []byte) {
		if do != nil && bytes.Contains(piece, []byte(mark)) {
			do()
			do = nil
		}
	}
}

// The cases share a service, each with namespaces of its own.
func TestBackups(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s := apitest.Start(t, stores, keywordsOnly)
		for i, backup := range []struct {
			name string
			test func(t *testing.T, s *apitest.Server, from, to apitest.Client)
		}{
			{"a parent is deleted during the export", deletingDuringAnExport},
			{"a memory gains younger parents", gainingYoungerParents},
			{"a source is restored during the export", restoringASourceDuringAnExport},
			{"a long history", exportingALongHistory},
			{"a memory is weakened between its parts", weakeningBetweenParts},
			{"a deleted parent comes back", bringingAParentBack},
			{"a parent that was edited and deleted comes back", bringingAnEditedParentBack},
			{"each skip has its reason", explainingSkips},
		} {
			t.Run(backup.name, func(t *testing.T) {
				from, to := s.In(name("from", i)), s.In(name("to", i))
				from.T, to.T = t, t
				backup.test(t, s, from, to)
			})
		}
		s.AwaitIndexed()
		equal(t, "drift", apitest.Call[api.Drift](s.Client, "POST", "/v1/admin/verify", nil), api.Drift{})
	})
}

func deletingDuringAnExport(t *testing.T, s *apitest.Server, from, to apitest.Client) {
	from.Remember(says("s", "first", padding))
	from.Remember(many(300, func(i int) api.Statement { return says("s", name("m", i), "filler") })...)
	from.Remember(says("leak", "parent", "p"), says("s", "child", "c", "parent"), relates(says("s", "grandchild", "g", "child"), "a", "knows", "b"))
	lines := exportPausing(s, from, onceAt(`"first"`, func() { forgets(from, "DELETE", "memories/parent", nil) }))
	equal(t, "the report", importReporting(to, lines), api.ImportReport{Imported: api.Imported{Imported: 305}})
	equal(t, "what the deleted parent's source takes", forgets(to, "POST", "sources/leak/revoke", nil), []string{"child", "grandchild"})
}

func gainingYoungerParents(t *testing.T, s *apitest.Server, from, to apitest.Client) {
	const chain = 30
	from.Remember(says("s", "reused", padding))
	from.Remember(many(chain, func(i int) api.Statement { return says("s", name("m", i), "t") })...)
	from.Remember(many(chain-1, func(i int) api.Statement { return says("s", name("m", i), "t", name("m", i+1)) })...)
	lines := exportPausing(s, from, onceAt(`"reused"`, func() {
		forgets(from, "DELETE", "memories/reused", nil)
		from.Remember(says("new", "reused", "another"), says("s", "young", "t", "reused"), says("s", name("m", chain-1), "t", "young"))
	}))
	report := importReporting(to, lines)
	equal(t, "the reasons", report.Reasons, map[api.SkipReason]int{api.SkipConcurrent: 1})
	equal(t, "what is lost", report.Lost, 0)
	equal(t, "what the new source takes", len(forgets(to, "POST", "sources/new/revoke", nil)), chain+1)
}

func restoringASourceDuringAnExport(t *testing.T, s *apitest.Server, from, to apitest.Client) {
	forgets(from, "POST", "sources/back/revoke", nil)
	from.Remember(says("s", "first", padding), says("s", "brief", "t"), says("s", "kept", "t"))
	lines := exportPausing(s, from, onceAt(`"first"`, func() {
		apitest.Call[api.Source](from, "POST", "sources/back/restore", nil)
		from.Remember(says("back", "kept", "t"))
		forgets(from, "DELETE", "memories/brief", nil)
	}))
	equal(t, "what is skipped", importReporting(to, lines).Skipped, 0)
	equal(t, "the sources", memoryOf(to, "kept").Provenance.Sources, []string{"s", "back"})
}

func exportingALongHistory(t *testing.T, _ *apitest.Server, from, to apitest.Client) {
	from.Remember(many(12, func(i int) api.Statement { return says("s", "edited", name(padding, i)) })...)
	from.Remember(many(300, func(i int) api.Statement { return says(name("s", i), "corroborated", "t") })...)
	from.Remember(many(1100, func(i int) api.Statement { return says("s", "wavering", name("t", i%2)) })...)
	from.Remember(says("s", "later", "t", "edited", "corroborated"))
	lines := export(from)
	for line := range strings.Lines(lines) {
		if len(line) > 100<<10 {
			t.Fatalf("a line has %d bytes", len(line))
		}
	}
	equal(t, "the counts", importInto(to, lines), api.Imported{Imported: 4})
	equal(t, "the memories", views(to), views(from))
	equal(t, "the export is the same", export(to) == lines, true)
}

func weakeningBetweenParts(t *testing.T, s *apitest.Server, from, to apitest.Client) {
	from.Remember(many(4, func(i int) api.Statement { return says("s", "m", name(padding, i)) })...)
	from.Remember(says("leak", "m", "a secret"), says("s", "m", "the last word"))
	lines := exportPausing(s, from, onceAt(`"part"`, func() { forgets(from, "POST", "sources/leak/revoke", `{"keep_corroborated": true}`) }))
	equal(t, "the secret was sent", strings.Contains(lines, "a secret"), false)
	equal(t, "the counts", importInto(to, lines), api.Imported{Imported: 2})
	equal(t, "the memories", views(to), views(from))
}

func bringingAParentBack(t *testing.T, _ *apitest.Server, c, _ apitest.Client) {
	newer := says("s", "newer", "new")
	newer.Supersedes = []string{"old", "parent"}
	c.Remember(says("s", "root", "walnut"), relates(says("s", "parent", "p", "root"), "a", "knows", "b"), says("s", "child", "c", "parent"), says("s", "old", "o"), newer)
	lines, before, graph := export(c), views(c), graphOf(c)
	for _, id := range []string{"parent", "root", "old"} {
		forgets(c, "DELETE", "memories/"+id, nil)
	}
	equal(t, "the counts", importInto(c, lines), api.Imported{Imported: 4, Skipped: 2})
	equal(t, "the memories", views(c), before)
	equal(t, "the graph", graphOf(c), graph)
	equal(t, "the export", export(c), lines)
	equal(t, "the hits", c.Find(api.Search{Query: "walnut", Limit: new(1)}), []string{"root"})
	equal(t, "a cascade", forgets(c, "DELETE", "memories/root?cascade=true", nil), []string{"child", "parent", "root"})
}

func bringingAnEditedParentBack(t *testing.T, _ *apitest.Server, c, _ apitest.Client) {
	c.Remember(says("s", "parent", "p"))
	lines := export(c)
	c.Remember(says("leak", "parent", "a secret"), says("s", "child", "c", "parent"))
	forgets(c, "DELETE", "memories/parent", nil)
	equal(t, "the counts", importInto(c, lines), api.Imported{Imported: 1})
	equal(t, "the child's parents", memoryOf(c, "child").DerivedFrom, []string{"parent"})
	equal(t, "the later source still reaches the child", slices.Contains(forgets(c, "POST", "sources/leak/revoke", nil), "child"), true)
}

func explainingSkips(t *testing.T, _ *apitest.Server, from, to apitest.Client) {
	from.Remember(says("s", "same", "t"), says("s", "edited", "before"))
	importInto(to, export(from))
	from.Remember(
		says("s", "edited", "after"), says("s", "taken", "t"), says("leak", "leaked", "t"), says("s", "derived", "t", "leaked"),
		says("s", "cut", "t"), relates(says("s", "orphan", "t", "cut"), "a", "knows", "b"), says("s", "fine", "t"))
	forgets(from, "POST", "sources/busy/revoke", nil)
	to.Remember(says("busy", "taken", "another"))
	forgets(to, "POST", "sources/leak/revoke", nil)

	lines := slices.DeleteFunc(slices.Collect(strings.Lines(export(from))), func(line string) bool { return strings.Contains(line, `"id":"cut"`) })
	equal(t, "the report", importReporting(to, strings.Join(lines, "")), api.ImportReport{
		Imported: api.Imported{Imported: 1, Skipped: 8}, Lost: 4,
		Reasons: map[api.SkipReason]int{"exists": 1, "differs": 1, "id_taken": 1, "revoked": 2, "missing": 2, "source_in_use": 1},
		Skips: []api.Skip{
			{Line: 3, Type: "memory", ID: "edited", Reason: "differs"}, {Line: 4, Type: "memory", ID: "taken", Reason: "id_taken"},
			{Line: 7, Type: "memory", ID: "orphan", Reason: "missing"}, {Line: 9, Type: "assertion", Reason: "missing"},
			{Line: 5, Type: "memory", ID: "leaked", Reason: "revoked"}, {Line: 6, Type: "memory", ID: "derived", Reason: "revoked"},
			{Line: 10, Type: "revoked", ID: "busy", Reason: "source_in_use"}, {Line: 2, Type: "memory", ID: "same", Reason: "exists"},
		},
	})

	report := importReporting(to, strings.Repeat(`{"text": "t", "source_id": "leak"}`+"\n", api.MaxSkips+1))
	equal(t, "the skips that are counted and listed", []int{report.Reasons[api.SkipRevoked], len(report.Skips)}, []int{api.MaxSkips + 1, api.MaxSkips})
}

func TestAStalledExportSendsNothingThatWasForgottenMeanwhile(t *testing.T) {
	s := apitest.Start(t, apitest.Embedded(t), keywordsOnly)
	// It is more than the sockets hold.
	s.Remember(many(230, func(i int) api.Statement { return says("s", name("m", i), "t"+strings.Repeat(" ", 64<<10-1)) })...)
	s.Remember(relates(says("leak", "leaked", "a secret"), "a secret", "knows", "b"), says("s", "last", "the last word"))
	conn := begin(t, s, "GET", "export", "Accept: */*")
	_ = conn.SetReadBuffer(256 << 10)
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		t.Fatal(err)
	}
	forgets(s.Client, "POST", "sources/leak/revoke", nil)
	lines, err := io.ReadAll(response.Body)
	if err != nil || bytes.Contains(lines, []byte("a secret")) || !bytes.Contains(lines, []byte("the last word")) {
		t.Errorf("got %v, and an export that ends with %q", err, lines[max(0, len(lines)-1000):])
	}
}

// dropWatcher calls before ahead of each Drop.
type dropWatcher struct {
	vectorrepo.Index
	before func()
}

func (w dropWatcher) Drop(ctx context.Context, places []vectorrepo.Place) error {
	w.before()
	return w.Index.Drop(ctx, places)
}

func TestAnImportHoldsNoLockWhileItCallsTheIndex(t *testing.T) {
	s, statuses := apitest.NewServer(t, apitest.Embedded(t)), make(chan string, 10)
	s.Restart(keywordsOnly, func(c *service.Config) {
		c.Index = dropWatcher{c.Index, func() {
			reply, err := s.Try("POST", "memories", says("s", "meanwhile", "t"))
			statuses <- fmt.Sprint(reply.Status, err)
		}}
	})
	s.Remember(says("s", "m", "walnut"))
	lines := export(s.Client)
	forgets(s.Client, "DELETE", "memories/m", nil)
	importInto(s.Client, lines)
	close(statuses)
	equal(t, "a write while tombstones are cleared", <-statuses, "201 <nil>")
	equal(t, "the hits", s.Find(api.Search{Query: "walnut"}), []string{"m"})
}
