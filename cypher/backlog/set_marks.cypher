// Takes $ns and $marks. Sets due and attempts, which are null to clear a mark,
// on each memory that still has the mark's revision. The namespace's lock keeps
// a write from slipping in between the check and the change.
// It does nothing unless the store has been migrated to $format.
MATCH (n:Namespace {name: $ns})
SET n.locks = coalesce(n.locks, 0) + 1
WITH n
MATCH (s:Store {name: 'stemma'})
WHERE s.format = $format AND s.migrated = $format
UNWIND $marks AS mark
MATCH (m:Lineage {ns: $ns, serial: mark.serial}) USING INDEX SEEK m:Lineage(ns, serial)
WHERE m.revision = mark.revision AND m.due IS NOT NULL
SET m.due = mark.due, m.attempts = mark.attempts
