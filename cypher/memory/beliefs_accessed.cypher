// Returns what confidence is computed from, for the memories of $ns that were accessed since $since.
MATCH (m:Memory) USING INDEX SEEK m:Memory(ns, accessed_at)
WHERE m.ns = $ns AND m.accessed_at >= $since
RETURN {{belief}}
