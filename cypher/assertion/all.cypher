// Returns up to $limit assertions of $ns after the seq $after, in order.
MATCH (a:Assertion) USING INDEX SEEK a:Assertion(ns, seq)
WHERE a.ns = $ns AND a.seq > $after
RETURN a ORDER BY a.ns, a.seq LIMIT $limit
