// As memory/list_of_source, newest first, from the serial below $after.
MATCH (m)-[stated:STATED_BY]->() USING INDEX SEEK stated:STATED_BY(ns, source, serial)
WHERE stated.ns = $ns AND stated.source = $source AND stated.serial < $after
  AND ($tag = '' OR $tag IN m.tag_keys) AND ($status = '' OR m.status = $status)
WITH m, stated ORDER BY stated.ns DESC, stated.source DESC, stated.serial DESC LIMIT $limit
RETURN m, {{links}}
