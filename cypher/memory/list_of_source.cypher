// As memory/list, for the memories that $source stated.
MATCH (s:Source {ns: $ns, id: $source})<-[:STATED_BY]-(m:Memory) USING INDEX SEEK s:Source(ns, id)
WHERE m.serial > $after AND ($tag = '' OR $tag IN m.tag_keys) AND ($status = '' OR m.status = $status)
WITH DISTINCT m ORDER BY m.serial LIMIT $limit
RETURN m, [(m)-[d:DERIVED_FROM]->(p:Memory) | [d.position, p.serial, p.id]]
