// Takes $ns and $serials. Returns each memory with its links to parents and
// trails, whether it has children, and whether it has assertions.
UNWIND $serials AS serial
MATCH (m:Lineage {ns: $ns, serial: serial}) USING INDEX SEEK m:Lineage(ns, serial)
WHERE m:Memory
RETURN m, {{links}},
  EXISTS { (m)<-[:DERIVED_FROM]-() }, EXISTS { (m)-[:ASSERTS]->() },
  [(m)-[d:DERIVED_FROM]->(p) | [d.position, p.serial, p.id, d.sole_source]]
