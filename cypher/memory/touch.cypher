// Takes $ns and $accesses, each a serial and a time. It takes the namespace's
// lock first, as every write does, so that it can't deadlock with one.
MATCH (n:Namespace {name: $ns})
SET n.turns = n.turns + 1
WITH n
UNWIND $accesses AS access
MATCH (m:Lineage {ns: $ns, serial: access.serial}) USING INDEX SEEK m:Lineage(ns, serial)
WHERE m:Memory AND (m.accessed_at IS NULL OR m.accessed_at < access.at)
SET m.accessed_at = access.at
