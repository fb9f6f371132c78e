// Returns up to $limit assertions of $ns.
MATCH (a:Assertion) USING INDEX SEEK a:Assertion(ns, seq)
WHERE a.ns = $ns AND a.seq IS NOT NULL
RETURN a LIMIT $limit
