// Returns what confidence is computed from, for up to $limit memories of $ns after the serial $after, in order.
MATCH (m:Lineage) USING INDEX SEEK m:Lineage(ns, serial)
WHERE m.ns = $ns AND m.serial > $after AND m:Memory
WITH m ORDER BY m.ns, m.serial LIMIT $limit
RETURN {{belief}}
