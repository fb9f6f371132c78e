// Returns the memories and trails $serials of $ns and their parents, each once, as lineage/kin does.
UNWIND $serials AS serial
MATCH (start:Lineage {ns: $ns, serial: serial}) USING INDEX SEEK start:Lineage(ns, serial)
UNWIND [start] + [(start)-[:DERIVED_FROM]->(parent) | parent] AS m
WITH DISTINCT m
RETURN m.serial, m.id, [(m)-[:DERIVED_FROM]->(p) | p.serial], m.replaced_by, m.replaced_since, m.undermined_since
