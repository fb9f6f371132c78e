// Returns the memories and trails $serials of $ns and their ancestors, each with its parents and what staleness depends on.
UNWIND $serials AS serial
MATCH (start:Lineage {ns: $ns, serial: serial}) USING INDEX SEEK start:Lineage(ns, serial)
MATCH (start)-[:DERIVED_FROM*0..]->(m)
WITH DISTINCT m
RETURN m.serial, m.id, [(m)-[:DERIVED_FROM]->(p) | p.serial], m.replaced_by, m.replaced_since, m.undermined_since
