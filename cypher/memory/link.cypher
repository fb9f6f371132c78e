// Takes $ns and $records, each with a serial, its parents and the memories that
// it supersedes. A link to what no longer exists is left out.
UNWIND $records AS record
MATCH (m:Lineage {ns: $ns, serial: record.serial}) USING INDEX SEEK m:Lineage(ns, serial)
CALL (m, record) {
  UNWIND record.parents AS link
  MATCH (p:Lineage {ns: $ns, serial: link.serial}) USING INDEX SEEK p:Lineage(ns, serial)
  CREATE (m)-[:DERIVED_FROM {position: link.position, sole_source: link.sole_source}]->(p)
}
CALL (m, record) {
  UNWIND record.supersedes AS link
  MATCH (old:Lineage {ns: $ns, serial: link.serial}) USING INDEX SEEK old:Lineage(ns, serial)
  WHERE old:Memory
  CREATE (m)-[:SUPERSEDES {observed_at: link.observed_at, seq: link.seq}]->(old)
}
