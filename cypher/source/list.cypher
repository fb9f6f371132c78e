// Returns up to $limit sources of $ns after the id $after: id, count of memories, revoked.
MATCH (s:Source) USING INDEX SEEK s:Source(ns, id)
WHERE s.ns = $ns AND s.id > $after AND (s.revoked OR s.memories > 0 OR EXISTS { (s)-[:ASSERTS]->() })
WITH s ORDER BY s.ns, s.id LIMIT $limit
RETURN s.id, s.memories, s.revoked
