// Returns a namespace that has a recall from before $before.
MATCH (n:Namespace)
WHERE EXISTS { MATCH (r:Recall) USING INDEX SEEK r:Recall(ns, at) WHERE r.ns = n.name AND r.at < $before }
RETURN n.name LIMIT 1
