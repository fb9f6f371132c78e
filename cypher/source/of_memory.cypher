// Returns up to $limit ids of the sources of the memory $serial of $ns after $after, in order.
MATCH ()-[stated:STATED_BY]->() USING INDEX SEEK stated:STATED_BY(ns, serial, source)
WHERE stated.ns = $ns AND stated.serial = $serial AND stated.source > $after
WITH stated ORDER BY stated.ns, stated.serial, stated.source LIMIT $limit
RETURN stated.source
