package main

import (
	"testing"

	"github.com/stemma-memory/stemma/api"
)

func TestGraphCommands(t *testing.T) {
	s := newShell(t)
	s.ok("entity", "add", "technology", "PostgreSQL", "--alias", "pg", "--source", "wiki", "--meta", `{"major":17}`).prints("PostgreSQL#technology")
	s.ok("relate", "Atlas#project", "uses", "pg", "--weight", "0.5").prints("Atlas#project uses PostgreSQL#technology")
	edge := printedJSON[api.Edge](s.ok("relate", "小梅#person", "works_on", "Atlas", "--json"))

	s.ok("entity", "show", "pg").prints("name PostgreSQL", `{"major":17}`, "sources wiki")
	s.ok("evidence", "pg").prints("wiki - - pg")
	s.ok("evidence", "--relation", edge.ID).prints(edge.ID).omits("wiki")
	s.ok("entity", "list", "--type", "person").prints("小梅").omits("Atlas")
	s.ok("traverse", "小梅", "--depth", "2", "--infer").prints("小梅#person uses PostgreSQL#technology 0.50 inferred")
	s.ok("traverse", "Atlas", "--direction", "in").prints("works_on").omits("PostgreSQL")
	s.ok("traverse", "Atlas", "--format", "dot").prints("digraph", "PostgreSQL")
	s.ok("path", "小梅", "pg").prints("小梅 ─works_on→ Atlas ─uses→ PostgreSQL")
	s.ok("path", "pg", "小梅").prints("PostgreSQL ←uses─ Atlas ←works_on─ 小梅")
	s.ok("path", "pg", "小梅", "--format", "mermaid").prints("flowchart", "Atlas")
	s.exits(exitNotFound, "path", "pg", "小梅", "--max-depth", "1", "--json").prints(`"found": false`)

	s.ok("unrelate", edge.ID, "--yes").prints("1 relation")
	s.exits(exitUnconfirmed, "entity", "delete", "pg")
	s.ok("entity", "delete", "pg", "--yes").prints("1 relation")
	s.exits(exitNotFound, "entity", "show", "pg")

	s.ok("entity", "add", "tool", "Go")
	s.ok("entity", "add", "game", "Go")
	s.exits(exitConflict, "entity", "delete", "Go", "--yes").warns("Go#game", "Go#tool")
}

func TestExtractStoresNothing(t *testing.T) {
	s := newShell(t)
	s.ok("extract", "Project Atlas uses PostgreSQL.").prints("uses PostgreSQL#technology")
	s.ok("entity", "list").warns("No entities.")
}
