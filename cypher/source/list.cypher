// Returns up to $limit sources of $ns after the id $after: id, count of memories, revoked.
MATCH (s:Source) USING INDEX SEEK s:Source(ns, id)
WHERE s.ns = $ns AND s.id > $after AND (s.revoked OR EXISTS { (s)<-[:STATED_BY]-(:Memory) } OR EXISTS { (s)-[:ASSERTS]->() })
WITH s ORDER BY s.ns, s.id LIMIT $limit
RETURN s.id, COUNT { MATCH (s)<-[:STATED_BY]-(m:Memory) RETURN DISTINCT m }, s.revoked
