// Returns a namespace that has a recall from before $before.
MATCH (r:Recall) USING INDEX SEEK r:Recall(at)
WHERE r.at < $before
RETURN r.ns LIMIT 1
