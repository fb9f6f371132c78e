// Gives up to $limit relations of $ns after the key $after the keys of their ends. Returns the last key, or null.
MATCH (from)-[r:RELATES]->(to) USING INDEX SEEK r:RELATES(ns, key)
WHERE r.ns = $ns AND r.key > $after
WITH from, r, to ORDER BY r.ns, r.key LIMIT $limit
SET r.from = from.key, r.to = to.key
RETURN max(r.key)
