// Gives the memories $serials of $ns the links that lead to the trails which transfer/set_aside moved.
UNWIND $serials AS serial
MATCH (m:Lineage {ns: $ns, serial: serial}) USING INDEX SEEK m:Lineage(ns, serial)
MATCH (trail:Lineage {ns: $ns, serial: -serial}) USING INDEX SEEK trail:Lineage(ns, serial)
CALL (m, trail) {
  MATCH (trail)<-[old:DERIVED_FROM]-(child)
  CREATE (m)<-[link:DERIVED_FROM]-(child)
  SET link = properties(old)
}
CALL (m, trail) {
  MATCH (trail)<-[old:SUPERSEDES]-(newer)
  CREATE (m)<-[link:SUPERSEDES]-(newer)
  SET link = properties(old)
}
