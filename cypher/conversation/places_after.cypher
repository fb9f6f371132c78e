// Returns up to $limit places of $ns after the seq $after.
MATCH (p:Place) USING INDEX SEEK p:Place(ns, seq)
WHERE p.ns = $ns AND p.seq > $after
RETURN p ORDER BY p.ns, p.seq LIMIT $limit
