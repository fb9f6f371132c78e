// Returns each trail of $ns with its parents, and whether a memory derives from it directly.
MATCH (m:Trail {ns: $ns}) USING INDEX SEEK m:Trail(ns)
RETURN m.serial, m.id, [(m)-[:DERIVED_FROM]->(p) | p.serial], EXISTS { (m)<-[:DERIVED_FROM]-(:Memory) }
