// Returns the memory $serial of $ns and its ancestors, each with its parents.
// DISTINCT makes it a breadth-first search, which visits each node once.
MATCH (start:Lineage {ns: $ns, serial: $serial}) USING INDEX SEEK start:Lineage(ns, serial)
MATCH (start)-[:DERIVED_FROM*0..]->(m)
WITH DISTINCT m
RETURN m.serial, m.id, [(m)-[:DERIVED_FROM]->(p) | p.serial]
