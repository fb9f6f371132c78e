// Takes $ns and $assertions, each with its properties, the keys of the entities
// that it holds, and its folded aliases. One that holds none is dormant.
UNWIND $assertions AS assertion
CREATE (a:Assertion)
SET a = assertion.properties
FOREACH (_ IN CASE WHEN assertion.about = [] THEN [1] END | SET a:Dormant)
FOREACH (folded IN assertion.aliases | MERGE (alias:Alias {ns: $ns, folded: folded}) CREATE (a)-[:CALLS]->(alias))
FOREACH (source IN CASE WHEN assertion.properties.memory IS NULL THEN assertion.properties.source END |
  MERGE (s:Source {ns: $ns, id: source}) CREATE (s)-[:ASSERTS]->(a))
WITH a, assertion
CALL (a, assertion) {
  MATCH (m:Lineage {ns: $ns, serial: assertion.properties.memory}) USING INDEX SEEK m:Lineage(ns, serial)
  CREATE (m)-[:ASSERTS]->(a)
}
UNWIND assertion.about AS key
MATCH (e:Entity {ns: $ns, key: key}) USING INDEX SEEK e:Entity(ns, key)
CREATE (a)-[:ABOUT {ns: $ns, entity: key, seq: assertion.properties.seq}]->(e)
