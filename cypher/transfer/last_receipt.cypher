// Returns the highest seq of a receipt of $ns, or no row.
MATCH (r:Receipt) USING INDEX SEEK r:Receipt(ns, seq)
WHERE r.ns = $ns AND r.seq > 0
WITH r ORDER BY r.ns DESC, r.seq DESC LIMIT 1
RETURN r.seq
