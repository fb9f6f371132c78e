// Returns the newest $limit recalls of $ns before the seq $before.
MATCH (r:Recall) USING INDEX SEEK r:Recall(ns, seq)
WHERE r.ns = $ns AND r.seq < $before
RETURN r ORDER BY r.ns DESC, r.seq DESC LIMIT $limit
