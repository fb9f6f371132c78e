// Returns, for each of the entities $keys of $ns, the memories that assert it, up
// to one more than $limit, and unless it has more than $limit edges, those
// edges with the memories that assert them.
UNWIND $keys AS key
MATCH (e:Entity {ns: $ns, key: key}) USING INDEX SEEK e:Entity(ns, key)
RETURN key, COLLECT {
  MATCH (a:Assertion {ns: $ns, subject: key}) USING INDEX SEEK a:Assertion(ns, subject)
  WHERE a.memory IS NOT NULL AND NOT a:Dormant
  RETURN a.memory LIMIT $limit + 1
}, CASE WHEN COUNT { (e)-[:RELATES]-() } <= $limit THEN COLLECT {
  MATCH (e)-[r:RELATES]-()
  WITH DISTINCT r
  WITH r, startNode(r) AS from, endNode(r) AS to
  RETURN [from.type, from.name, r.name, to.type, to.name, r.serial, COLLECT {
    MATCH (a:Assertion {ns: $ns, subject: r.key}) USING INDEX SEEK a:Assertion(ns, subject)
    WHERE a.memory IS NOT NULL AND NOT a:Dormant
    RETURN a.memory LIMIT $limit
  }, properties(r)]
} END
