// As memory/list, for the memories whose claim has the key $topic.
MATCH (m:Memory {ns: $ns, topic: $topic}) USING INDEX SEEK m:Memory(ns, topic)
WHERE m.serial > $after AND ($tag = '' OR $tag IN m.tag_keys) AND ($status = '' OR m.status = $status)
WITH m ORDER BY m.serial LIMIT $limit
RETURN m, {{links}}
