// Returns the claim and the rank of up to $limit memories and trails of $ns after the serial $after.
MATCH (m:Lineage) USING INDEX SEEK m:Lineage(ns, serial)
WHERE m.ns = $ns AND m.serial > $after
WITH m ORDER BY m.ns, m.serial LIMIT $limit
RETURN m {.serial, .claim_key, .claim_value, .first_hand, .ranked_at, .corroborations, .written}, []
