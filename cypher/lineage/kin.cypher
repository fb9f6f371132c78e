// Returns the memories and trails $serials of $ns, their descendants and all ancestors of those, each with
// its parents and what staleness depends on. The way up starts only from the childless, whose ancestors include the rest.
UNWIND $serials AS serial
MATCH (start:Lineage {ns: $ns, serial: serial}) USING INDEX SEEK start:Lineage(ns, serial)
MATCH (start)<-[:DERIVED_FROM*0..]-(below)
WITH DISTINCT below
WITH below WHERE NOT EXISTS { (below)<-[:DERIVED_FROM]-() }
MATCH (below)-[:DERIVED_FROM*0..]->(m)
WITH DISTINCT m
RETURN m.serial, m.id, [(m)-[:DERIVED_FROM]->(p) | p.serial], m.replaced_by, m.replaced_since, m.undermined_since
