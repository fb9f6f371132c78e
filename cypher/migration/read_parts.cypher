// Returns up to $limit memories and trails of $ns after the serial $after, each
// with those of its statements that are still in format 1.
MATCH (m:Lineage) USING INDEX SEEK m:Lineage(ns, serial)
WHERE m.ns = $ns AND m.serial > $after
WITH m ORDER BY m.ns, m.serial LIMIT $limit
RETURN m, [(m)-[stated:STATED_BY WHERE stated.serial IS NULL]->(s) | [s.id, properties(stated)]]
