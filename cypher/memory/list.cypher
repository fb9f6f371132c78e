// Returns up to $limit memories of $ns after the serial $after, with their
// parents. An empty $tag or $status filters nothing.
MATCH (m:Lineage) USING INDEX SEEK m:Lineage(ns, serial)
WHERE m.ns = $ns AND m.serial > $after AND m:Memory
  AND ($tag = '' OR $tag IN m.tag_keys) AND ($status = '' OR m.status = $status)
WITH m ORDER BY m.ns, m.serial LIMIT $limit
RETURN m, {{links}}
