// Returns what confidence is computed from, for each memory of $ns, or unless
// $since is null for those accessed since then.
MATCH (m:Lineage) USING INDEX SEEK m:Lineage(ns, serial)
WHERE m.ns = $ns AND m.serial IS NOT NULL AND m:Memory AND ($since IS NULL OR m.accessed_at >= $since)
RETURN m {.serial, .id, .status, .source_types, .explicit, .bases, .durable, .expires_at, .observed_at, .corroborations, .accessed_at}
