// Deletes up to $limit recalls of $ns from before $before, and returns how many.
MATCH (r:Recall) USING INDEX SEEK r:Recall(ns, at)
WHERE r.ns = $ns AND r.at < $before
WITH r LIMIT $limit
DETACH DELETE r
RETURN count(*)
