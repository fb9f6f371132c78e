// Returns up to $limit receipts of $ns after the seq $after, each with whether it has nothing left to do.
MATCH (r:Receipt) USING INDEX SEEK r:Receipt(ns, seq)
WHERE r.ns = $ns AND r.seq > $after
WITH r ORDER BY r.ns, r.seq LIMIT $limit
RETURN r, NOT EXISTS { (:Namespace {name: $ns})-[:OWES]->(:Step {receipt: r.id}) } AND NOT EXISTS { (:Purge {receipt: r.id}) }
