package ui

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/access"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

var large = flag.Bool("large", false, "check what the screens fetch on 100,000 memories and a hub of 20,000 edges")

func TestGuards(t *testing.T) {
	inBrowser(t, func(t *testing.T, browser context.Context, s *apitest.Server) {
		t.Run("markup stays text", func(t *testing.T) { markupStaysText(newPage(t, browser, s.In("markup"))) })
		t.Run("screens fetch pages", func(t *testing.T) { screensFetchPages(newPage(t, browser, s.In("large"))) })
		t.Run("keys", func(t *testing.T) {
			seed(s.Client)
			var err error
			if s.HTTP.Keys, err = access.ParseKeys(readKey + ":read:test," + writeKey + ":write@dana:test"); err != nil {
				t.Fatal(err)
			}
			s.Restart(realTime)
			offersWhatTheKeyMayDo(newPage(t, browser, s.Client))
		})
	})
}

const (
	readKey  = "key-that-may-only-read"
	writeKey = "key-that-may-write-too"
)

func offersWhatTheKeyMayDo(p *page) {
	signIn := func(key string) {
		p.set("key", key)
		p.follow("button", "Sign in")
	}
	p.expectStatus(http.StatusUnauthorized)
	p.open("conflicts")
	signIn("wrong")
	p.see(".failure", "does not know this key")
	p.audit()

	// The link that was opened survives signing in.
	signIn(readKey)
	p.see(".card", "Prefers aisle seats")
	for _, address := range []string{"conflicts", "memories/seat", "sources", "duplicates", "conversations/chat-move", "forget?source=wiki"} {
		p.open(address)
		// Each control that leads to a change ends in an ellipsis.
		p.lacks("button, .button", "…")
		p.lacks("nav", "Forget")
	}
	if kept := eval[string](p, `location.href + document.documentElement.outerHTML + JSON.stringify(localStorage) + document.cookie`); strings.Contains(kept, readKey) {
		p.t.Error("the key is in the address, the page or lasting storage")
	}
	p.api.Namespace = "other"
	p.open("memories")
	p.see(".empty", "may not read this namespace")

	p.api.Namespace = "test"
	p.follow("button", "Sign out")
	signIn(writeKey)
	p.open("conflicts")
	p.see("header", "dana")
	p.see("button", "Keep this…")
}

func markupStaysText(p *page) {
	// A type may hold neither : nor #.
	const markup = `"'><img src=x onerror=alert(1) class=planted><b class=planted>/?&%`
	escaped := url.PathEscape(markup)
	inQuery := url.QueryEscape(markup)
	c := p.api.In(markup)
	p.api.Namespace = escaped

	meta := object{markup: markup}
	post(c, "conversations/"+escaped+"/messages", object{"user": markup, "metadata": meta,
		"messages": []object{{"role": "user", "content": "I live in Lisbon. " + markup}, {"role": "assistant", "name": markup, "content": markup}}})
	entity := func(name string) object {
		return object{"name": name, "type": markup, "aliases": []string{markup + "alias"}, "meta": meta}
	}
	for i, id := range []string{markup, markup + "2"} {
		post(c, "memories", object{"id": id, "text": id, "source_id": markup, "tags": []string{markup}, "metadata": meta,
			"claim": object{"key": markup, "value": id}, "derived_from": []string{markup}[:i],
			"entities":  []object{entity(markup + "a"), entity(markup + "b")},
			"relations": []object{{"source": markup + "a", "rel": markup, "target": markup + "b", "meta": meta}}})
	}
	post(c, "entities", object{"name": markup + "alias", "type": markup}) // a likely duplicate
	post(c, "sources/unused/revoke", object{"reason": markup})
	c.AwaitIndexed()
	post(c, "search", object{"query": markup, "record": true, "reference": markup})

	check := func() {
		p.t.Helper()
		p.see("main", markup)
		p.count(".planted, main img, main script", 0)
	}
	p.follow("a.brand", "Stemma")
	check()
	for _, address := range []string{
		"memories", "memories?source_id=" + inQuery, "memories/" + escaped, "search?expand=true&q=" + inQuery, "conversations/" + escaped,
		"sources", "conflicts", "duplicates", "path?from=" + inQuery + "a&to=" + inQuery + "b", "forget?source=" + inQuery,
	} {
		p.open(address)
		check()
	}
	for _, way := range [][3]string{
		{"graph?type=" + inQuery, ".tiles a", markup}, {"people", ".tiles a", markup},
		{"receipts", "a.text", "Source revoked"}, {"memories?kinds=fact", "a.text", "Lisbon"},
	} {
		p.open(way[0])
		check()
		p.follow(way[1], way[2])
		check()
	}
	p.open("recalls")
	p.press("summary", markup)
	p.see("details .memory", markup)
	check()
	p.open("conflicts")
	p.press("button", "Keep this…")
	p.see("dialog", markup)
	check()
}

func screensFetchPages(p *page) {
	const size = 400
	memories, edges := size, size
	if *large {
		memories, edges = 100_000, 20_000
	}
	statements := []api.Statement{apitest.Says("bulk", "root", "The root")}
	for i := range size {
		statements = append(statements, apitest.Says("bulk", fmt.Sprint("m", i), fmt.Sprint("Conclusion ", i), "root"))
	}
	for i := size; i < memories; i++ {
		statements = append(statements, apitest.Says(fmt.Sprint("chat-", i/10), fmt.Sprint("m", i), fmt.Sprint("Remark ", i)))
	}
	for batch := range slices.Chunk(statements, 1000) {
		p.api.Remember(batch...)
	}
	var relations []object
	for i := range edges {
		relations = append(relations, object{"source": "Hub#team", "rel": "has", "target": fmt.Sprintf("Member %d#person", i)})
	}
	for batch := range slices.Chunk(relations, 1000) {
		post(p.api, "relations/batch", object{"relations": batch})
	}

	// Each of these would be over the limit if it read a whole list.
	withinLimit := func(act func()) {
		p.t.Helper()
		eval[bool](p, `performance.clearResourceTimings(), true`)
		act()
		sizes := eval[[]int](p, `performance.getEntriesByType("resource").filter((r) => r.name.includes("/v1/")).map((r) => r.decodedBodySize)`)
		total := 0
		for _, n := range sizes {
			total += n
		}
		if len(sizes) > 20 || total > 40_000 {
			p.t.Errorf("%s fetched %d bytes in %d requests", p.address(), total, len(sizes))
		}
	}
	for _, address := range []string{"people", "sources", "conflicts", "duplicates", "graph", "forget?source=bulk", "memories/root"} {
		withinLimit(func() { p.open(address) })
	}
	p.count(".lineage a", 11)
	p.see(".card", "Descendants: 400")
	lineage := apitest.Call[api.Lineage](p.api, "GET", "memories/root/lineage?limit=3", nil)
	if len(lineage.Descendants) != 3 || len(lineage.Edges) != 3 || !lineage.Truncated {
		p.t.Errorf("a lineage with a limit of 3 is %+v", lineage)
	}

	withinLimit(func() { p.open("memories") })
	p.press("button", "Show more")
	p.count(".memory", 40)

	p.open("graph?q=Hub")
	withinLimit(func() { p.follow(".tiles a", "Hub") })
	p.count(".node", 13)
	withinLimit(func() {
		p.press(".node", "Hub")
		p.count(".node", 25)
	})
}
