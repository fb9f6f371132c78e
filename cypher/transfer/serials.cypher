// Returns up to $limit serials of the memories and trails of $ns after $after, in order.
MATCH (m:Lineage) USING INDEX SEEK m:Lineage(ns, serial)
WHERE m.ns = $ns AND m.serial > $after
WITH m ORDER BY m.ns, m.serial LIMIT $limit
RETURN m.serial
