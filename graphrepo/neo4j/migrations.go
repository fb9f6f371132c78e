package neo4j

import "github.com/stemma-memory/stemma/graphrepo/derive"

// format is the version of the data model that this code reads and writes. A
// release that adds steps raises it, so that older replicas stop.
const format = 2

// migrations lead from format 1 to the newest. Append to them; a step that has
// been released is never changed, renamed or moved. For example:
//
//	backfill[int64]("fill text length", "migration/text_length"),
//
// A new index or constraint needs no step: every start runs cypher/schema before these.
var migrations = []step{
	// Format 2.
	backfillFunc("fill claim keys", fillClaimKeys),
	backfillFunc("fold the names of relations", foldRelations),
	backfillFunc("index the evidence", indexStoredEvidence),
	backfill[string]("index the ends of relations", "migration/relation_ends"),
	backfillFunc("fill versions, keys and counts of sources", fillParts),
	derived("note when memories were observed", derive.NoteSightings),
	derived("compute periods", derive.ComputePeriods),
	derived("compute the validity of relations", derive.ComputeValidities),
}
