package sqlite

import (
	_ "embed"

	"github.com/stemma-memory/stemma/graphrepo/derive"
	"github.com/stemma-memory/stemma/internal/sqlitedb"
)

// format is the version of the schema that this code reads and writes. A
// release that adds steps raises it, so that older releases refuse the file.
const format = 2

// schema is format 1, and never changes. A new file takes the steps as an old one does.
//
//go:embed schema.sql
var schema string

// migrations lead from format 1 to the newest. Append to them; a step that has
// been released is never changed, renamed or moved. For example:
//
//	sqlitedb.Schema("add text length", `ALTER TABLE memories ADD COLUMN length INTEGER`),
//	sqlitedb.Backfill("fill text length", "memories", `UPDATE memories SET length = length(text) WHERE rowid > ?1 AND rowid <= ?2`),
var migrations = []sqlitedb.Step{
	// Format 2.
	sqlitedb.Schema("add the checkpoint", `
		ALTER TABLE store ADD COLUMN checkpoint_begun INTEGER NOT NULL DEFAULT 0;
		ALTER TABLE store ADD COLUMN checkpoint_finished INTEGER NOT NULL DEFAULT 0`),
	sqlitedb.Schema("add claim keys", `
		ALTER TABLE memories ADD COLUMN standing TEXT;
		ALTER TABLE memories ADD COLUMN value_key TEXT`),
	sqlitedb.BackfillFunc("fill claim keys", "memories", fillClaimKeys),
	sqlitedb.Schema("index claim keys", `
		DROP INDEX memories_topic;
		CREATE INDEX memories_standing ON memories (ns, topic, standing, status, value_key, serial) WHERE topic IS NOT NULL;
		CREATE INDEX memories_claim ON memories (ns, status, topic, value_key, serial) WHERE topic IS NOT NULL`),
	sqlitedb.Schema("keep speakers' own words", `
		ALTER TABLE assertions ADD COLUMN said TEXT;
		ALTER TABLE steps ADD COLUMN renamings TEXT`),
	sqlitedb.Schema("add periods and merges", timeSchema),
	sqlitedb.BackfillFunc("fold the names of relations", "relations", foldRelations),
	sqlitedb.BackfillFunc("fold the names of asserted relations", "assertions", foldAssertions),
	sqlitedb.Schema("index the evidence", evidenceSchema),
	sqlitedb.BackfillFunc("count the witnesses", "assertions", countStoredWitnesses),
	sqlitedb.Schema("add versions, keys and counts of sources", partsSchema),
	sqlitedb.BackfillFunc("fill versions, keys and counts of sources", "memories", fillParts),
	sqlitedb.Schema("add conversations", conversationSchema),
	sqlitedb.Schema("add the journal, and who forgot why", journalSchema),
	sqlitedb.Schema("add recalls", recallSchema),
	derived("note when memories were observed", derive.NoteSightings),
	derived("compute periods", derive.ComputePeriods),
	derived("compute the validity of relations", derive.ComputeValidities),
}
