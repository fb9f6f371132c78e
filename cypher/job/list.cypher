// Returns up to $limit jobs of $ns after the turn $after; with $failing, only those that have failed before.
MATCH (j:Job) USING INDEX SEEK j:Job(ns, turn)
WHERE j.ns = $ns AND j.turn > $after AND (NOT $failing OR j.failure IS NOT NULL)
RETURN j ORDER BY j.ns, j.turn LIMIT $limit
