// Returns up to $limit bars of $ns after the key $after.
MATCH (b:Bar) USING INDEX SEEK b:Bar(ns, key)
WHERE b.ns = $ns AND b.key > $after
RETURN b.key, b.seq ORDER BY b.ns, b.key LIMIT $limit
