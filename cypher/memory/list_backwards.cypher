// As memory/list, newest first, from the serial below $after.
MATCH (m:Lineage) USING INDEX SEEK m:Lineage(ns, serial)
WHERE m.ns = $ns AND m.serial < $after AND m:Memory
  AND ($tag = '' OR $tag IN m.tag_keys) AND ($status = '' OR m.status = $status)
WITH m ORDER BY m.ns DESC, m.serial DESC LIMIT $limit
RETURN m, {{links}}
