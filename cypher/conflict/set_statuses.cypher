// Takes $ns and $changes, each a serial and a status. Marks them pending at $revision, due at $due.
UNWIND $changes AS change
MATCH (m:Lineage {ns: $ns, serial: change.serial}) USING INDEX SEEK m:Lineage(ns, serial)
SET m.status = change.status, m.revision = $revision, m.due = $due, m.attempts = null
