// Takes $ns and $recalls, each the properties of one. Links it to the memories that are still there.
UNWIND $recalls AS recall
CREATE (r:Recall)
SET r = recall
WITH r
UNWIND r.serials AS serial
MATCH (m:Lineage {ns: $ns, serial: serial}) USING INDEX SEEK m:Lineage(ns, serial)
CREATE (r)-[:RETURNED]->(m)
