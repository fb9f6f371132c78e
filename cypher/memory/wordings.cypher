// Returns the words of up to $limit memories of $ns after the serial $after.
MATCH (m:Lineage) USING INDEX SEEK m:Lineage(ns, serial)
WHERE m.ns = $ns AND m.serial > $after AND m:Memory
WITH m ORDER BY m.ns, m.serial LIMIT $limit
RETURN m.serial, m.version, m.metadata, m.tags, m.text, m.speaker, m.claim_key, m.claim_value
