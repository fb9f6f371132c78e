// Takes $ns and $marks. Sets due and attempts, which are null to clear a mark,
// on each memory that still has the mark's revision. The namespace's lock keeps
// a write from slipping in between the check and the change.
MATCH (n:Namespace {name: $ns})
SET n.turns = n.turns + 1
WITH n
UNWIND $marks AS mark
MATCH (m:Lineage {ns: $ns, serial: mark.serial}) USING INDEX SEEK m:Lineage(ns, serial)
WHERE m.revision = mark.revision AND m.due IS NOT NULL
SET m.due = mark.due, m.attempts = mark.attempts
