// Returns up to $limit topics of $ns after $after that have an outranked memory.
MATCH (m:Memory) USING INDEX SEEK m:Memory(ns, topic)
WHERE m.ns = $ns AND m.topic > $after AND m.status = 'outranked'
RETURN DISTINCT m.topic AS topic
ORDER BY topic LIMIT $limit
