// Deletes those of the relations and entities $keys of $ns that no active assertion holds.
CALL () {
  UNWIND $keys AS key
  MATCH ()-[r:RELATES {ns: $ns, key: key}]->() USING INDEX SEEK r:RELATES(ns, key)
  WHERE NOT EXISTS { MATCH (a:Assertion {ns: $ns, subject: key}) USING INDEX SEEK a:Assertion(ns, subject) WHERE NOT a:Dormant }
  DELETE r
}
UNWIND $keys AS key
MATCH (e:Entity {ns: $ns, key: key}) USING INDEX SEEK e:Entity(ns, key)
WHERE NOT EXISTS { (e)<-[:ABOUT]-() }
DETACH DELETE e
