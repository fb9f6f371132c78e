// Takes $ns and $serials. Returns each memory or trail with its parents, its
// statements, whether it has children, and its versions.
UNWIND $serials AS serial
MATCH (m:Lineage {ns: $ns, serial: serial}) USING INDEX SEEK m:Lineage(ns, serial)
RETURN m, {{links}},
  [(m)-[statement:STATED_BY]->(s) | [s.id, properties(statement)]],
  EXISTS { (m)<-[:DERIVED_FROM]-() },
  [(m)-[:HAS_VERSION]->(v) | properties(v)]
