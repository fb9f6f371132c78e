// Marks the next $limit memories of $ns after the serial $after as pending at
// $revision, due at $due. Returns their serials.
MATCH (m:Lineage) USING INDEX SEEK m:Lineage(ns, serial)
WHERE m.ns = $ns AND m.serial > $after AND m:Memory
WITH m ORDER BY m.ns, m.serial LIMIT $limit
SET m.revision = $revision, m.due = $due, m.attempts = null
RETURN m.serial ORDER BY m.serial
