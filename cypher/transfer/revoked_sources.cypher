// Returns up to $limit ids of the revoked sources of $ns after $after, in order.
MATCH (s:Source) USING INDEX SEEK s:Source(ns, id)
WHERE s.ns = $ns AND s.id > $after AND s.revoked
WITH s ORDER BY s.ns, s.id LIMIT $limit
RETURN s.id
