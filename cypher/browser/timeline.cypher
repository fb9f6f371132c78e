// A claim key over time
// Lists each period in which a value held, oldest first, and what replaced it.
// :param {ns: 'demo', key: 'user-123/seat'}
MATCH (m:Memory {ns: $ns, topic: $key})
UNWIND range(0, size(coalesce(m.valid_from, [])) - 1) AS i
RETURN m.valid_from[i] AS from, coalesce(m.valid_to[i], m.expires_at) AS to, m.claim_value AS value, m.id AS id, m.status AS status,
  [(m)-[:OUTRANKED_BY]->(winner) | winner.id] + [(m)<-[:SUPERSEDES]-(newer) | newer.id] AS replaced_by
ORDER BY from, m.serial
