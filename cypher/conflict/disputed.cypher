// Returns the topics of up to $limit outranked memories of $ns, in order, from the first after $after.
MATCH (m:Memory) USING INDEX SEEK m:Memory(ns, status, topic, value_key)
WHERE m.ns = $ns AND m.status = 'outranked' AND m.topic > $after AND m.value_key IS NOT NULL
WITH m ORDER BY m.ns, m.status, m.topic LIMIT $limit
RETURN m.topic
