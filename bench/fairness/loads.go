package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/rig"
)

// A call is a request within a namespace, or outside any if its path starts with a slash.
type call struct {
	name, method, path string
	body               []byte
	// hostile is true if the right answer is a refusal.
	hostile bool
}

func get(name, path string) call { return call{name: name, method: http.MethodGet, path: path} }

func post(name, path, body string) call {
	return call{name: name, method: http.MethodPost, path: path, body: []byte(body)}
}

// quietCalls are what the quiet tenant sends, each from a client of its own.
var quietCalls = []call{
	get("read", "memories/m-0"),
	post("search", "search", `{"query": "note about the harbour"}`),
	post("write", "memories", `{"text": "One more note"}`),
	get("/readyz", "/readyz"),
}

// heavyCalls are the dearest requests of each sort. Those that add to the namespace come last.
func heavyCalls(bodySize int) ([]call, error) {
	statements := mentions(rig.BatchSize)
	var lines []string
	for i := range statements {
		statements[i].ID = nil // Each is then a new memory, however often it is sent.
		line, err := json.Marshal(statements[i])
		if err != nil {
			return nil, err
		}
		lines = append(lines, string(line))
	}
	return []call{
		get("hub entity", "entities?q=Hub"),
		get("full page", "memories?limit=1000"),
		get("traversal", "traverse?start=Hub&direction=both&depth=3&infer=true&limit=1000"),
		get("stats", "stats"),
		post("expanded search", "search", `{"query": "note about Hub", "expand": true, "limit": 200}`),
		post("extraction", "extract", `{"text": "`+strings.Repeat("Lin works on Stemma, which uses Neo4j. ", 1600)+`"}`),
		post("dry revocation", "sources/origin/revoke", `{"dry_run": true}`),
		get("export", "export"),
		{name: "hostile body", method: http.MethodPost, path: "memories/batch", body: hostileBatch(bodySize), hostile: true},
		post("batch", "memories/batch", `{"memories": [`+strings.Join(lines, ",")+`]}`),
		post("import", "import", strings.Join(slices.Repeat(lines, 4), "\n")),
	}, nil
}

// mentions are memories of one source that each relate the entity Hub to another.
func mentions(n int) []api.Statement {
	source := "origin"
	statements := make([]api.Statement, n)
	for i := range statements {
		id := fmt.Sprint("m-", i)
		statements[i] = api.Statement{
			ID: &id, Text: fmt.Sprint("A note about the harbour, number ", i), Origin: api.Origin{SourceID: &source},
			Relations: []api.RelationFact{{Source: "Hub#topic", Rel: "uses", Target: fmt.Sprintf("Spoke %d#topic", i%2000)}},
		}
	}
	return statements
}
