// Returns each memory or trail of $ns that has parents, with them.
MATCH (m:Lineage) USING INDEX SEEK m:Lineage(ns, serial)
WHERE m.ns = $ns AND m.serial IS NOT NULL AND EXISTS { (m)-[:DERIVED_FROM]->() }
RETURN m.serial, m.id, [(m)-[:DERIVED_FROM]->(p) | p.serial]
