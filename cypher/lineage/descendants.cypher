// Returns the memory $serial of $ns and its descendants, each with its parents.
MATCH (start:Lineage {ns: $ns, serial: $serial}) USING INDEX SEEK start:Lineage(ns, serial)
MATCH (start)<-[:DERIVED_FROM*0..]-(m)
WITH DISTINCT m
RETURN m.serial, m.id, [(m)-[:DERIVED_FROM]->(p) | p.serial]
