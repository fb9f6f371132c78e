package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/stemma-memory/stemma/bench/internal/openapi"
)

// pageSize is the limit that every request for a page is sent with.
const pageSize = 10

// A probe is a request. Its id, query and body may hold $entity, $relation,
// $other, $receipt, $recall, $namespace, $export, $journal and $run, the number of the run.
type probe struct {
	// route is the id of an operation, and variant tells its probes apart.
	route, variant string
	// id fills the path's parameter other than the namespace.
	id, query, body string
	// in is the namespace, where that is one of the copies.
	in string
	// once is true if the request can't be repeated.
	once bool
	// neededBy lists the routes whose probes need this one sent, even if it is not measured.
	neededBy []string
}

// The namespace that holds a shape, and two that import its export, to have it forgotten in other ways.
const (
	original = "shape"
	revoked  = "copy-1"
	erased   = "copy-2"
)

// independent lists the routes that read no store.
var independent = []string{"health", "openapi", "get-key"}

// touchesAll is a new memory that adds to everything that a shape may have made large.
const touchesAll = `"text": "A newcomer", "source_id": "origin", "derived_from": ["focus"], "claim": {"key": "seat", "value": "new-$run"},
	"entities": [{"name": "Hub", "type": "topic"}], "relations": [{"source": "Hub#topic", "rel": "uses", "target": "Other#topic"}]`

// probes run in order: reads, dry runs, writes, and last what destroys the shape.
var probes = []probe{
	{route: "readiness"},
	{route: "metrics"},
	{route: "list-namespaces"},
	{route: "stats"},

	{route: "get-memory", id: focus},
	{route: "get-memory", variant: "a child", id: child},
	{route: "list-memories"},
	{route: "list-memories", variant: "by source", query: "source_id=origin"},
	{route: "list-memories", variant: "by tag", query: "tag=travel"},
	{route: "list-memories", variant: "newest first", query: "newest_first=true&source_id=origin"},
	{route: "history", id: focus},
	{route: "list-memory-sources", id: focus},
	{route: "lineage", id: focus},
	{route: "lineage", variant: "drawn", id: focus, query: "format=mermaid"},
	{route: "rivals", id: focus},
	{route: "list-conflicts"},
	{route: "list-memories", variant: "as of", query: "as_of=2100-01-01&include_outdated=true"},
	{route: "list-sources"},
	{route: "get-source", id: origin},
	{route: "search", body: `{"query": "lighthouse keeper", "touch": false}`},
	{route: "search", variant: "a common word", body: `{"query": "note", "include_outdated": true, "touch": false}`},
	{route: "search", variant: "expand", body: `{"query": "Hub", "expand": true, "limit": 10, "touch": false}`},
	{route: "mcp", variant: "explain", query: "namespace=$namespace",
		body: `{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "explain", "arguments": {"id": "focus"}}}`},

	{route: "get-entity", id: "$entity"},
	{route: "list-entities", query: "q=Hub"},
	{route: "list-entities", variant: "all"},
	{route: "list-duplicates"},
	{route: "entity-evidence", id: "$entity"},
	{route: "get-relation", id: "$relation"},
	{route: "relation-evidence", id: "$relation"},
	{route: "traverse", query: "start=$entity"},
	{route: "traverse", variant: "infer", query: "start=$other&direction=both&depth=2&infer=true"},
	{route: "path", query: "from=$entity&to=$other"},
	{route: "extract", body: `{"text": "Hub uses Other."}`},

	{route: "find", body: `{"select": {"mentions": ["lighthouse"]}, "limit": 10}`},
	{route: "find-across", body: `{"namespaces": "*", "select": {"entity": "$entity"}, "limit": 10}`},
	{route: "forget", variant: "dry run", body: `{"select": {"entity": "$entity"}, "dry_run": true}`},
	{route: "forget-across", variant: "dry run", body: `{"namespaces": "*", "select": {"source_ids": ["origin"]}, "dry_run": true}`},
	{route: "verify"},
	{route: "export"},
	{route: "delete-memory", variant: "dry run", id: focus, query: "cascade=true&dry_run=true"},
	{route: "delete-entity", variant: "dry run", id: "$entity", query: "dry_run=true"},
	{route: "delete-relation", variant: "dry run", id: "$relation", query: "dry_run=true"},
	{route: "revoke-source", variant: "dry run", id: origin, body: `{"dry_run": true, "keep_corroborated": true}`},
	{route: "erase-namespace", variant: "dry run", query: "dry_run=true"},
	{route: "prune"},
	{route: "reindex", once: true},
	{route: "import", in: revoked, body: "$export", once: true},
	{route: "import", variant: "again", in: revoked, body: "$export"},

	{route: "search", variant: "touch", body: `{"query": "lighthouse keeper"}`},
	{route: "search", variant: "recorded", body: `{"query": "lighthouse keeper", "record": true}`, neededBy: []string{"list-recalls", "get-recall"}},
	{route: "list-recalls", query: "memory_id=" + focus},
	{route: "get-recall", id: "$recall"},
	{route: "corroborate", id: focus, body: `{"source_id": "latecomer-$run"}`},
	{route: "patch-memory", id: focus, body: `{"tags": ["travel", "tag-$run"]}`},
	{route: "remember", body: `{"id": "one-$run", ` + touchesAll + `}`},
	{route: "remember-batch", body: `{"memories": [{"id": "first-$run", ` + touchesAll + `}, {"id": "second-$run", ` + touchesAll + `}]}`},
	{route: "remember", variant: "an edit", body: `{"id": "focus", "text": "Edit $run", "source_id": "origin"}`},
	{route: "assert-entity", body: `{"name": "Hub", "type": "topic", "aliases": ["alias-$run"]}`, neededBy: []string{"remove-alias"}},
	{route: "remove-alias", id: "$entity", once: true},
	{route: "assert-entities", body: `{"entities": [{"name": "Hub", "type": "topic"}, {"name": "Other", "type": "topic"}]}`},
	{route: "assert-relation", body: `{"source": "Hub#topic", "rel": "uses", "target": "Other#topic", "source_id": "latecomer-$run"}`},
	{route: "assert-relations", body: `{"relations": [{"source": "Hub#topic", "rel": "uses", "target": "New-$run#topic"}]}`},
	{route: "compound-skill", body: `{"skill_name": "Hub", "projects": ["project-$run"]}`},
	{route: "append-messages", id: origin, body: `{"user": "Hub", "messages": [{"role": "user", "content": "I moved to Town$run"}]}`,
		neededBy: []string{"get-conversation", "retry-extraction"}},
	{route: "list-conversations"},
	{route: "get-conversation", id: origin},
	{route: "retry-extraction", id: origin},
	{route: "profile", query: "subject=$entity"},
	{route: "context", body: `{"query": "lighthouse keeper", "subject": "$entity", "touch": false}`},

	{route: "merge-entity", id: "$entity", body: `{"into": "$other"}`, once: true, neededBy: []string{"unmerge-entity"}},
	{route: "unmerge-entity", id: "$entity", once: true},
	{route: "delete-memory", id: focus, once: true, neededBy: []string{"lineage", "list-receipts", "get-receipt"}},
	{route: "lineage", variant: "across a deleted memory", id: child},
	{route: "list-receipts"},
	{route: "get-receipt", id: "$receipt"},
	{route: "delete-relation", id: "$relation", once: true},
	{route: "delete-entity", id: "$entity", once: true},
	{route: "revoke-source", in: revoked, id: origin, once: true, neededBy: []string{"restore-source"}},
	{route: "restore-source", in: revoked, id: origin, once: true},
	{route: "erase-namespace", in: erased, once: true},
	{route: "read-journal"},
	{route: "apply-journal", body: "$journal"},
}

func (p probe) String() string {
	if p.variant == "" {
		return p.route
	}
	return p.route + ", " + p.variant
}

// checkCoverage fails unless the probes and the independent routes are together exactly the service's routes.
func checkCoverage(routes []openapi.Operation, probes []probe) error {
	covered := slices.Clone(independent)
	for _, p := range probes {
		covered = append(covered, p.route)
	}
	var faults []error
	for _, op := range routes {
		if !slices.Contains(covered, op.ID) {
			faults = append(faults, fmt.Errorf("%s (%s %s) is not measured; add a probe to bench/shapes/probes.go", op.ID, op.Method, op.Path))
		}
	}
	for _, id := range covered {
		if !slices.ContainsFunc(routes, func(op openapi.Operation) bool { return op.ID == id }) {
			faults = append(faults, fmt.Errorf("bench/shapes/probes.go names %s, which is not a route", id))
		}
	}
	return errors.Join(faults...)
}
