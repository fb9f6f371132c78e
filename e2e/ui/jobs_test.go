package ui

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

// The jobs share one namespace. Those that change it come last.
func TestJobs(t *testing.T) {
	inBrowser(t, func(t *testing.T, browser context.Context, s *apitest.Server) {
		seed(s.Client)
		p := newPage(t, browser, s.Client)
		for _, job := range []func(*page){
			browse, searchAndExplain, askWhy, readProfile, exploreGraph, findPath, readRecalls, meetErrors,
			mergeDuplicates, settleConflicts, forgetSource, forgetSelection, setPreferences,
		} {
			job(p)
		}
	})
}

func browse(p *page) {
	p.audit()
	p.follow(".tiles a", "test")
	p.see(".list > li:first-child", "Book flights from LIS")
	p.audit()
	p.set("filter", `{"user_id": "张伟"}`)
	p.set("kinds", "fact")
	p.follow("button", "Filter")
	p.see(".list", "上海")
	p.lacks(".list", "Emma")
	p.open("memories?tag=none")
	p.see(".empty", "No memory matches")
}

func searchAndExplain(p *page) {
	p.turn(func() { p.do(chromedp.KeyEvent("/")) })
	p.turn(func() { p.do(chromedp.KeyEvent("window seats\r")) })
	p.see(".list > li:first-child", "Prefers window seats", "Why no. 1?", "Shared keywords")
	p.audit()
	if accessed := apitest.Call[api.Memory](p.api, "GET", "memories/seat", nil).Provenance.LastAccessedAt; accessed != nil {
		p.t.Errorf("looking counted as an access, at %v", accessed)
	}
}

func askWhy(p *page) {
	p.open("memories/seat")
	p.see(".card", "halves every 30 days")
	p.open("memories?kinds=fact")
	p.follow("a.text", "Emma lives in Lisbon")
	p.see(".bubble mark", "moved to Lisbon")
	p.see(".card", "It does not fade", "Emma lives in Berlin", "created")
	p.see(".lineage a", "Big news", "Book flights from LIS")
	p.audit()
	p.follow("a", "Read the conversation chat-move")
	p.see(".bubble[aria-current]", "Big news")
	p.see(".bubble", "Congratulations")
	p.audit()
}

func readProfile(p *page) {
	p.follow("nav a", "People")
	p.follow(".tiles a", "Emma")
	p.see(".card:first-child", "Lisbon", "peanuts")
	p.lacks(".card:first-child", "Berlin")
	p.see("li:has(.track.past)", "Berlin")
	p.audit()
	p.set("as_of", dateAgo(100))
	p.follow("button", "Show")
	p.see(".card:first-child", "Berlin")
	p.lacks(".card:first-child", "Lisbon")
}

func exploreGraph(p *page) {
	p.follow("nav a", "Graph")
	p.set("q", "Emma")
	p.follow("button", "Find")
	p.follow(".tiles a", "Emma")
	p.see(".node", "Lisbon")
	p.lacks(".node", "Neo4j")
	p.press(".node", "Atlas")
	p.see(".node", "Neo4j")
	p.audit()

	// The link holds what was expanded.
	p.do(chromedp.Reload())
	p.see(".node", "Neo4j")

	p.set("as_of", dateAgo(100))
	p.follow("button", "Draw")
	p.see(".node", "Berlin")
	p.lacks(".node", "Lisbon")
}

func findPath(p *page) {
	p.follow("a", "Path from here")
	p.set("to", "张伟")
	p.follow("button", "Find")
	p.see("h2", "Hops: 2")
	p.see(".node", "Atlas")
	p.audit()
	p.open("path?from=Emma&to=Beacon")
	p.see(".empty", "No path")
}

func readRecalls(p *page) {
	p.open("memories/seat")
	p.follow("a", "When was it recalled?")
	p.press("summary", "answer-17")
	p.see("details", "Prefers window seats", "at version 1")
	p.audit()
}

func meetErrors(p *page) {
	p.open("search?q=seats&filter=oops")
	p.see(".failure", "must be a JSON object")
	p.open("nowhere")
	p.see(".empty", "no such page")
	p.expectStatus(http.StatusNotFound)
	p.open("memories/gone")
	p.see(".failure", "may have been forgotten")
	p.audit()
}

func mergeDuplicates(p *page) {
	p.open("duplicates")
	p.see(".list", "Node.js", "NodeJS")
	p.press("button", "Merge…")
	p.audit()
	p.follow("dialog button", "Merge")
	p.see(".node", "Atlas", "Beacon")
	p.press("button", "Unmerge…")
	p.follow("dialog button", "Unmerge")
	p.count(".node", 2)
}

func settleConflicts(p *page) {
	p.follow("nav a", "Conflicts")
	p.see(".card", "Prefers aisle seats", "Emma lives in Berlin")
	p.audit()
	// In each of the two, a note's and a fact's, the loser is chosen.
	for range 2 {
		p.press(".card li:nth-child(2) button", "Keep this…")
		p.follow("dialog button", "Settle")
	}
	p.see(".empty", "No conflicts")
	for id, want := range map[string]string{"aisle": "current", "seat": "superseded"} {
		if got := apitest.Call[api.Memory](p.api, "GET", "memories/"+id, nil).Status; got != want {
			p.t.Errorf("%s is %s, want %s", id, got, want)
		}
	}
	p.open("memories?kinds=fact&status=current")
	p.see(".list", "Emma lives in Berlin")
	p.lacks(".list", "Lisbon")
}

func forgetSource(p *page) {
	p.follow("nav a", "Sources")
	p.audit()
	p.follow(`a[href$="source=chat-move"]`, "Forget…")
	p.see(".card", "Big news", "Book flights from LIS")
	p.audit()

	// What was not previewed does not go.
	p.api.Remember(apitest.Says("planner", "late", "Pack for Lisbon", "plan"))
	p.expectStatus(http.StatusConflict)
	p.press("button", "Forget…")
	p.press("dialog button", "Forget for good")
	p.see(".failure", "Nothing was forgotten")
	apitest.Call[api.Memory](p.api, "GET", "memories/plan", nil)

	p.follow("button", "Try again")
	p.see(".card", "Pack for Lisbon")
	p.set("reason", "ticket-42")
	p.press("button", "Forget…")
	p.follow("dialog button", "Forget for good")
	p.see(".card", "Source revoked", "ticket-42")
	p.audit()
	if status := p.api.Do("GET", "memories/late", nil).Status; status != http.StatusNotFound {
		p.t.Errorf("a forgotten memory answers %d", status)
	}
}

func forgetSelection(p *page) {
	p.follow("nav a", "Forget")
	p.set("mentions", "window")
	p.follow("button", "Preview selection")
	p.see(".card", "Prefers window seats")
	p.press("button", "Forget…")
	p.follow("dialog button", "Forget for good")
	p.follow("nav a", "Receipts")
	p.see(".list", "Source revoked", "Selection forgotten")
	p.follow("nav a", "Recalls")
	p.press("summary", "answer-17")
	p.see("details", "has been forgotten")
}

func setPreferences(p *page) {
	p.do(chromedp.EmulateViewport(375, 700))
	p.press("button", "Dark")
	p.follow("button", "中文")
	p.do(chromedp.Reload())
	p.see(`html[lang="zh-Hans"][data-theme="dark"] nav`, "记忆")
	p.open("memories?kinds=fact")
	p.audit()
	p.follow("a.text", "上海")
	p.see("h2", "原话")
	p.audit()
	if title := eval[string](p, "document.title"); strings.Contains(title, "上海") {
		p.t.Errorf("the browser's history keeps stored text: %s", title)
	}
}
