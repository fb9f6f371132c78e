package e2e

import (
	"errors"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/dev/devstack"
	"github.com/stemma-memory/stemma/internal/dev/snapshot"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
	"github.com/stemma-memory/stemma/internal/lists"
)

// everyString is the number of forgotten strings that the backup holds.
const everyString = 23

// backUpStores copies both stores of a stopped service, and returns what puts them back.
func backUpStores(t *testing.T, stores apitest.Stores) (restore func()) {
	if stores.DataDir == "" {
		record, index := snapshot.Record(t, stores), snapshot.Index(t, stores)
		return func() {
			snapshot.RestoreRecord(t, stores, record)
			snapshot.RestoreIndex(t, stores, index)
		}
	}
	backup := t.TempDir()
	succeed(t, os.CopyFS(backup, os.DirFS(stores.DataDir)))
	return func() {
		succeed(t, os.RemoveAll(stores.DataDir))
		succeed(t, os.CopyFS(stores.DataDir, os.DirFS(backup)))
	}
}

// restoreAndWatch takes a service through a backup, every forgetting and the restore.
func restoreAndWatch(t *testing.T, stores apitest.Stores, backUp func() (restore func())) (s *apitest.Server, journal string, restore func()) {
	journal = newJournal(t)
	s = apitest.Start(t, stores, journalAt(journal))
	fillTenants(s)
	equal(t, "the strings in the backup", len(exported(s.Client, tenants...)), everyString)
	s.Stop()
	restore = backUp()
	s.Restart(journalAt(journal))
	left := forgetByEveryRoute(s)
	sources := apitest.All[api.Source](s.In("home"), "sources")
	writeLater(s, "reused")
	s.Stop()

	restore()
	var end func()
	s.RestartWatched(func() { end = watch(t, s.Client, tenants...) }, journalAt(journal))
	for _, tenant := range tenants {
		s.In(tenant).AwaitIndexed()
	}
	awaitHealed(s.Client)
	end()
	equal(t, "the strings after the restore", shownBy(s.In("home")), nil)
	equal(t, "what is left", holdingsOf(s.Client, ""), left)
	equal(t, "the sources", apitest.All[api.Source](s.In("home"), "sources"), sources)
	equal(t, "a hit", s.In("work").Find(api.Search{Query: "word"}), []string{"kept"})

	for conversation, messages := range transcripts {
		resend(s.In("home"), conversation, len(messages))
	}
	equal(t, "what is there once the transcripts are sent again", holdingsOf(s.Client, ""), left)
	for place, content := range storedBytes(t, stores) {
		equal(t, "the strings in "+place, forgottenIn(content), nil)
	}
	return s, journal, restore
}

func TestACopyOfTheStoresBringsNothingBack(t *testing.T) {
	testenv.SkipIfShort(t)
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		s, journal, restore := restoreAndWatch(t, stores, func() func() { return backUpStores(t, stores) })

		writeLater(s, "reused")
		later := holdingsOf(s.Client, "")
		s.Restart(journalAt(journal))
		equal(t, "the lines that are applied twice", apitest.Call[api.JournalApplied](s.Client, "POST", "/v1/admin/journal", string(contentOf(t, journal))).Applied, 0)
		equal(t, "what is there after another start", holdingsOf(s.Client, ""), later)
		if stores.DataDir != "" { // The stores hold none of them, so once is enough.
			for route, reply := range everyRoute(t, s.In("home")) {
				equal(t, "the strings in "+route, forgottenIn(reply), nil)
			}
		}
		equal(t, "the strings in the journal and the log", forgottenIn(append(contentOf(t, journal), s.Log.String()...)), nil)

		// An operator who leaves the journal out at first has later writes in the record when it is replayed.
		s.Stop()
		restore()
		s.Restart()
		equal(t, "the strings without the journal", len(exported(s.Client, tenants...)), everyString)
		forgets(s.In("work"), "DELETE", "memories/reused", nil)
		writeLater(s, "new")
		s.In("work").Remember(says("s", "reused", "the word is later"))
		s.Restart(journalAt(journal))
		equal(t, "the strings once it is back", exported(s.Client, tenants...), nil)
		equal(t, "what was written later", foundIn(s.Client, "*", api.Selector{Mentions: []string{"later"}}),
			[]string{"erased/new", "home/new", "home/pardoned-new", "work/new", "work/reused"})
	})
}

func TestANeo4jDumpBringsNothingBack(t *testing.T) {
	t.Parallel() // Most of it is waiting for a Neo4j of its own.
	index := testenv.Qdrant(t)
	server, err := devstack.StartNeo4j(t.Context(), devstack.Neo4jOptions{Options: devstack.Options{NoDocker: true}, HeapMiB: 512, PageCacheMiB: 64, ForTests: true})
	if errors.Is(err, devstack.ErrMissingTool) {
		t.Skip(err)
	}
	succeed(t, err)
	t.Cleanup(func() { succeed(t, server.Close()) })
	offline := func(args ...string) {
		succeed(t, server.Stop())
		succeed(t, server.Admin(t.Context(), args...))
		succeed(t, server.Start(t.Context()))
	}
	stores := apitest.Stores{Neo4j: testenv.Neo4jServer{URI: server.URI, User: server.User, Password: server.Password}, Qdrant: index}
	restoreAndWatch(t, stores, func() func() {
		dir := t.TempDir()
		offline("database", "dump", "neo4j", "--to-path="+dir)
		return func() { offline("database", "load", "neo4j", "--from-path="+dir, "--overwrite-destination") }
	})
}

func exportTenants(c apitest.Client) map[string]string {
	exports := map[string]string{}
	for _, tenant := range tenants {
		exports[tenant] = export(c.In(tenant))
	}
	return exports
}

// importWatched imports each tenant's export under a prefix, and returns the tenants of which something was withheld.
func importWatched(t *testing.T, c apitest.Client, prefix string, exports map[string]string) (withheld []string) {
	t.Helper()
	namespaces := lists.Map(tenants, func(tenant string) string { return prefix + tenant })
	end := watch(t, c, namespaces...)
	for _, tenant := range tenants {
		report := importReporting(c.In(prefix+tenant), exports[tenant])
		if report.Lost > 0 || report.Withheld != report.Reasons[api.SkipWithheld] {
			t.Errorf("the report of %s%s: %+v", prefix, tenant, report)
		}
		if report.Withheld > 0 {
			withheld = append(withheld, tenant)
		}
	}
	end()
	equal(t, "the strings in "+prefix+"*", exported(c, namespaces...), nil)
	return withheld
}

func TestAnExportBringsNothingBack(t *testing.T) {
	apitest.OnEachBackend(t, func(t *testing.T, stores apitest.Stores) {
		journal := newJournal(t)
		s := apitest.Start(t, stores, journalAt(journal))
		fillTenants(s)
		old, whole := exportTenants(s.Client), holdingsOf(s.Client, "")
		equal(t, "the strings in the exports", len(exported(s.Client, tenants...)), everyString)
		left := forgetByEveryRoute(s)
		writeLater(s, "reused")
		recent, later := exportTenants(s.Client), holdingsOf(s.Client, "")

		equal(t, "withheld from the same namespaces", importWatched(t, s.Client, "", old), tenants)
		equal(t, "the strings in their replies", shownBy(s.In("home")), nil)
		equal(t, "what they have", holdingsOf(s.Client, ""), later)
		equal(t, "withheld from others", importWatched(t, s.Client, "old-", old), tenants)
		for _, conversation := range slices.Sorted(maps.Keys(transcripts)) {
			resend(s.In("home"), conversation, len(transcripts[conversation]))
			resend(s.In("old-home"), conversation, min(2, len(transcripts[conversation])))
		}
		equal(t, "the strings once the transcripts are sent again", exported(s.Client, "home", "old-home"), nil)
		equal(t, "what the others have", holdingsOf(s.Client, "old-"), left)
		equal(t, "withheld of a later export", importWatched(t, s.Client, "recent-", recent), nil)
		equal(t, "what that brings", holdingsOf(s.Client, "recent-"), later)
		for place, content := range storedBytes(t, stores) {
			equal(t, "the strings in "+place, forgottenIn(content), nil)
		}

		// With the stores lost, the journal and the exports are all that there is.
		rescued := newJournal(t)
		succeed(t, os.WriteFile(rescued, contentOf(t, journal), 0o600))
		empty := apitest.Start(t, apitest.Embedded(t), journalAt(rescued))
		equal(t, "withheld from an empty record", importWatched(t, empty.Client, "", old), tenants)
		getMemory(empty.In("home"), "kept")

		for _, tenant := range tenants {
			report := apitest.Call[api.ImportReport](s.In("risen-"+tenant), "POST", "import?resurrect=true", old[tenant])
			equal(t, "skipped by a resurrection of "+tenant, report.Skips, nil)
		}
		forgets(s.In("work"), "DELETE", "memories/reused", nil)
		apitest.Call[api.ImportReport](s.In("work"), "POST", "import?resurrect=true", old["work"])
		s.Restart(journalAt(journal))
		equal(t, "what is resurrected elsewhere", holdingsOf(s.Client, "risen-"), whole)
		equal(t, "what is resurrected in its place", holdingsOf(s.Client, "")["work"], whole["work"])
		equal(t, "the strings where nothing was resurrected", exported(s.Client, "home", "erased"), nil)
	})
}
