package e2e

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

// This file has the life of a service that is backed up and then forgets by every route.

func newJournal(t *testing.T) string { return filepath.Join(t.TempDir(), "journal") }

// forgottenString fits all that must go, and names the route. The one fact that goes without its turn has no word of its own.
var forgottenString = regexp.MustCompile(`(?i)zq7[a-z]+|Emma lives in Kyoto`)

func forgottenIn(content []byte) []string {
	return set(forgottenString.FindAllString(strings.ToLower(string(content)), -1))
}

var tenants = []string{"home", "work", "erased"}

// transcripts are what is said in "home", by conversation. The last message of "turn" comes after the backup.
var transcripts = map[string][]api.Message{
	"turn":    {said("", "I work at Zq7turn"), said("", "I like jazz"), said("", "I am allergic to zq7late")},
	"fact":    {said("", "I live in Kyoto")},
	"topic":   {said("", "I am allergic to zq7topic"), replied("Noted, zq7reply"), said("", "Good night")},
	"revoked": {said("", "I like zq7conversation"), said("", "I like jazz")},
}

// resend sends the start of a transcript. It may be refused, but must not fail.
func resend(c apitest.Client, conversation string, messages int) apitest.Reply {
	c.T.Helper()
	reply := c.Do("POST", "conversations/"+conversation+"/messages", api.Transcript{User: new("Emma"), Offset: new(0), Messages: transcripts[conversation][:messages]})
	if reply.Status >= 500 {
		c.T.Fatalf("the messages of %s: %d %s", conversation, reply.Status, reply.Body)
	}
	return reply
}

// marked has a word in its text, its tags, its metadata and the graph.
func marked(source, id, word string, parents ...string) api.Statement {
	s := relates(says(source, id, "the word is "+word, parents...), "anchor#thing", "knows", word+"#thing")
	s.Tags, s.Metadata = []string{word}, api.Object(fmt.Sprintf(`{"word": %q}`, word))
	return s
}

// fillTenants writes what the backup holds.
func fillTenants(s *apitest.Server) {
	home := s.In("home")
	faded := marked("s", "faded", "zq7prune")
	faded.ObservedAt = new("2020-01-01")
	asserting := says("s", "asserting", "stays without what it asserted")
	asserting.Relations = []api.RelationFact{{Source: "anchor#thing", Rel: "knows", Target: "zq7entity#thing"}, {Source: "anchor#thing", Rel: "zq7relation", Target: "inner#thing"}}
	home.Remember(
		relates(says("s", "kept", "the word stays"), "anchor#thing", "contains", "inner#thing"), faded, asserting,
		marked("s", "reused", "zq7old"), marked("s", "reused", "zq7delete"), says("s", "orphan", "outlives its parent", "reused"),
		marked("s", "root", "zq7cascade"), marked("agent", "child", "zq7descendant", "root"),
		marked("leak", "leaked", "zq7revoke"), says("s", "leaked", "the word is zq7revoke"), marked("agent", "inferred", "zq7inferred", "leaked"),
		says("s", "shared", "the word is shared"), marked("rumour", "shared", "zq7retract"), marked("rumour", "heard", "zq7heard"),
		marked("pardoned", "pardoned", "zq7pardoned"),
		marked("s", "selected", "zq7selector"), says("s", "spared", "outlives what was selected", "selected"),
		marked("s", "person", "zq7person"), marked("s", "across", "zq7across"),
	)
	for source, target := range map[string]string{"leak": "zq7loose", "s": "zq7entity", "crm": "zq7person"} {
		apitest.Call[api.Edge](home, "POST", "relations", fmt.Sprintf(`{"source": "inner#thing", "rel": "likes", "target": "%s#thing", "source_id": %q}`, target, source))
	}
	apitest.Call[api.Edge](home, "POST", "relations", `{"source": "anchor#thing", "rel": "zq7relation", "target": "inner#thing"}`)
	for _, conversation := range []string{"turn", "fact", "topic", "revoked"} {
		equal(s.T, "the status of "+conversation, resend(home, conversation, len(transcripts[conversation])-map[string]int{"turn": 1}[conversation]).Status, 200)
	}
	s.In("work").Remember(says("s", "kept", "the word stays"), marked("s", "reused", "zq7across"))
	s.In("erased").Remember(marked("s", "reused", "zq7erase"))
	apitest.Call[api.Entity](s.In("erased"), "POST", "entities", `{"type": "thing", "name": "zq7unowned"}`)
	s.Clock.Advance(time.Minute)
}

// forgetByEveryRoute returns what is left.
func forgetByEveryRoute(s *apitest.Server) map[string]holding {
	home := s.In("home")
	resend(home, "turn", 3)
	idOf := func(text string) string {
		for _, m := range apitest.All[api.Memory](home, "memories") {
			if m.Text == text {
				return m.ID
			}
		}
		s.T.Fatalf("no memory says %q", text)
		return ""
	}
	for _, request := range []string{
		"DELETE memories/reused",
		"DELETE memories/root?cascade=true",
		"POST sources/leak/revoke",
		`POST sources/rumour/revoke {"keep_corroborated": true}`,
		"POST sources/pardoned/revoke", "POST sources/pardoned/restore",
		"POST prune",
		"DELETE /v1/namespaces/erased",
		"DELETE " + thingPath("zq7entity"),
		"DELETE relations/" + apitest.All[api.Edge](home, "traverse?start=anchor&rel=zq7relation")[0].ID,
		`POST forget {"select": {"tags": ["zq7selector"]}, "cascade": false}`,
		`POST forget {"select": {"entity": "zq7person"}}`,
		`POST /v1/forget {"namespaces": "*", "select": {"mentions": ["zq7across"]}}`,
		"DELETE memories/" + idOf("I work at Zq7turn") + "?cascade=true",
		"DELETE memories/" + idOf("I am allergic to zq7late") + "?cascade=true",
		"DELETE memories/" + idOf("Emma lives in Kyoto"),
		`POST forget {"select": {"kinds": ["fact"], "tags": ["health"]}}`,
		"POST sources/revoked/revoke",
	} {
		method, rest, _ := strings.Cut(request, " ")
		path, body, _ := strings.Cut(rest, " ")
		apitest.Call[struct{}](home, method, path, body)
		s.Clock.Advance(time.Second)
	}
	equal(s.T, "the strings once forgotten", exported(s.Client, tenants...), nil)
	left := holdingsOf(s.Client, "")
	for _, id := range []string{"kept", "asserting", "orphan", "shared", "spared"} {
		getMemory(home, id)
	}
	for _, text := range []string{"I like jazz", "Emma likes jazz", "I live in Kyoto", "Good night"} {
		idOf(text)
	}
	return left
}

// writeLater uses again what has been forgotten: ids, a source and a namespace.
func writeLater(s *apitest.Server, id string) {
	s.Clock.Advance(time.Minute)
	for _, tenant := range tenants {
		s.In(tenant).Remember(marked("s", id, "later"))
	}
	s.In("home").Remember(marked("pardoned", "pardoned-"+id, "later"))
}

// holding is what a namespace has. A fact that is learnt again may get another id, so facts have none.
type holding struct {
	Memories []string
	Graph    []string
}

func holdingsOf(c apitest.Client, prefix string) map[string]holding {
	all := map[string]holding{}
	for _, tenant := range tenants {
		in, h := c.In(prefix+tenant), holding{}
		for _, m := range apitest.All[api.Memory](in, "memories") {
			if m.Kind == "fact" {
				m.ID = ""
			}
			h.Memories = append(h.Memories, fmt.Sprintf("%s %q %s %s %v from %v and %v", m.ID, m.Text, m.Status, m.Metadata, m.Provenance.Tags, set(m.Provenance.Sources), set(m.DerivedFrom)))
		}
		for subject, v := range graphOf(in) {
			h.Graph = append(h.Graph, fmt.Sprint(subject, " from ", set(v.Sources)))
		}
		slices.Sort(h.Memories)
		slices.Sort(h.Graph)
		all[tenant] = h
	}
	return all
}

// readings are a path and a body each.
var readings = []string{
	"export", "memories", "entities", "memories/shared/history", "traverse?start=anchor&direction=both&depth=3", "profile?subject=Emma", "conversations/turn",
	`search {"query": "the word Emma", "limit": 200, "include_outdated": true, "touch": false}`,
	`context {"query": "the word", "subject": "Emma", "min_relevance": 0, "touch": false}`,
	`find {"select": {"kinds": ["note", "turn", "fact"]}}`,
}

// readBack returns the forgotten strings in one reply, whatever its status.
func readBack(c apitest.Client, reading string) (found []string, served bool) {
	method := "GET"
	path, body, posts := strings.Cut(reading, " ")
	if posts {
		method = "POST"
	}
	reply, _ := c.Try(method, path, body) // What arrived before an error counts too.
	return forgottenIn(reply.Body), reply.Status == 200
}

// shownBy returns the forgotten strings in all the readings, each of which must be served.
func shownBy(c apitest.Client) (found []string) {
	for _, reading := range readings {
		in, served := readBack(c, reading)
		if !served {
			c.T.Fatalf("%s is not served", reading)
		}
		found = append(found, in...)
	}
	return set(found)
}

// exported returns the forgotten strings in the exports of namespaces.
func exported(c apitest.Client, namespaces ...string) (found []string) {
	for _, namespace := range namespaces {
		found = append(found, forgottenIn([]byte(export(c.In(namespace))))...)
	}
	return set(found)
}

// watch reads namespaces without a pause. Its result ends that, and fails the test if a reply had a forgotten string.
func watch(t *testing.T, c apitest.Client, namespaces ...string) (end func()) {
	var (
		reader sync.WaitGroup
		ended  atomic.Bool
		leaks  = map[string][]string{}
	)
	reader.Go(func() {
		for i := 0; !ended.Load(); i++ {
			// The two lengths have no common factor, so each namespace gets each reading.
			namespace, reading := namespaces[i%len(namespaces)], readings[i%len(readings)]
			found, served := readBack(c.In(namespace), reading)
			if len(found) > 0 {
				leaks[namespace+"/"+reading] = found
			}
			if !served {
				time.Sleep(time.Millisecond) // Refusals are so quick that they would starve the start.
			}
		}
	})
	end = sync.OnceFunc(func() {
		ended.Store(true)
		reader.Wait()
		for _, request := range slices.Sorted(maps.Keys(leaks)) {
			t.Errorf("%s showed %v", request, leaks[request])
		}
	})
	t.Cleanup(end)
	return end
}
