package cypher

// These are the parts that several statements share. A statement names one as {{links}}, {{belief}}, {{rival}} or {{shown "r"}}.
const (
	// links lists what the memory m derives from, supersedes and is replaced by: a position, a serial, an id and the kind.
	links = `[(m)-[link:DERIVED_FROM|SUPERSEDES]->(p:Memory) | [link.position, p.serial, p.id, type(link)]] + CASE m.status
    WHEN 'superseded' THEN [(m)<-[:SUPERSEDES]-(p) | [null, p.serial, p.id, 'replacement']]
    WHEN 'outranked' THEN [(m)-[:OUTRANKED_BY]->(p:Memory) | [null, p.serial, p.id, 'replacement']]
    ELSE [] END`

	// belief is what the confidence of the memory m is computed from.
	belief = `m {.serial, .id, .status, .source_types, .explicit, .bases, .durable, .expires_at, .observed_at, .corroborations, .accessed_at}`

	// rival is two columns: what the status of the memory m depends on, and what supersedes it.
	rival = `m {.serial, .id, .claim_key, .claim_value, .first_hand, .ranked_at, .corroborations, .written, .status, .sightings, .expires_at,
    .valid_from, .valid_to, .superseded_at, .replaced_by, .replaced_since, .reach},
  [(m)<-[link:SUPERSEDES]-(newer) | [newer.serial, link.observed_at, link.seq, newer.expires_at IS NOT NULL]]`

	// shown is true if an edge is current at $current_at, valid at $valid_at and has begun by $begun_by. A null one asks nothing.
	shown = `($current_at IS NULL OR edge.replaced IS NULL AND coalesce(edge.expires_at > $current_at, true))
    AND ($valid_at IS NULL OR size([t IN edge.valid_from WHERE t <= $valid_at]) > size([t IN edge.valid_to WHERE t <= $valid_at]))
    AND ($begun_by IS NULL OR edge.since <= $begun_by)`
)
