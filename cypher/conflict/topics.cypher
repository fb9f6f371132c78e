// Returns the topics of up to $limit memories of $ns, in order, from the first after $after.
MATCH (m:Memory) USING INDEX SEEK m:Memory(ns, topic)
WHERE m.ns = $ns AND m.topic > $after
WITH m ORDER BY m.ns, m.topic LIMIT $limit
RETURN m.topic
