// Takes $ns and $verdicts, each a serial with the properties to set. Links an outranked memory to the one that replaced it.
UNWIND $verdicts AS verdict
MATCH (m:Lineage {ns: $ns, serial: verdict.serial}) USING INDEX SEEK m:Lineage(ns, serial)
SET m += verdict.properties
WITH m, verdict.outranked_by AS serial
CALL (m) {
  MATCH (m)-[old:OUTRANKED_BY]->()
  DELETE old
}
MATCH (winner:Lineage {ns: $ns, serial: serial}) USING INDEX SEEK winner:Lineage(ns, serial)
CREATE (m)-[:OUTRANKED_BY]->(winner)
