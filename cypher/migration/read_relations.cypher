// Returns up to $limit relations of $ns after the key $after, each with its key.
MATCH (from)-[r:RELATES]->(to) USING INDEX SEEK r:RELATES(ns, key)
WHERE r.ns = $ns AND r.key > $after
WITH from, r, to ORDER BY r.ns, r.key LIMIT $limit
RETURN from.type, from.name, r.name, to.type, to.name, r.serial, r.key
