// Takes $ns and $accesses, each a serial and a time. It takes the namespace's
// lock first, as every write does, so that it can't deadlock with one.
// It does nothing unless the store has been migrated to $format.
MATCH (n:Namespace {name: $ns})
SET n.locks = coalesce(n.locks, 0) + 1
WITH n
MATCH (s:Store {name: 'stemma'})
WHERE s.format = $format AND s.migrated = $format
UNWIND $accesses AS access
MATCH (m:Lineage {ns: $ns, serial: access.serial}) USING INDEX SEEK m:Lineage(ns, serial)
WHERE m:Memory AND (m.accessed_at IS NULL OR m.accessed_at < access.at)
SET m.accessed_at = access.at
