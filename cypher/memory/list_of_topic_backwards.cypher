// As memory/list_of_topic, newest first, from the serial below $after.
MATCH (m:Memory {ns: $ns, topic: $topic}) USING INDEX SEEK m:Memory(ns, topic)
WHERE m.serial < $after AND ($tag = '' OR $tag IN m.tag_keys) AND ($status = '' OR m.status = $status)
WITH m ORDER BY m.serial DESC LIMIT $limit
RETURN m, {{links}}
