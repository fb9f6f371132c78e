// Returns how many active assertions hold each of the entities or relations $keys of $ns.
UNWIND $keys AS key
OPTIONAL MATCH (e:Entity {ns: $ns, key: key}) USING INDEX SEEK e:Entity(ns, key)
RETURN key, CASE WHEN e IS NOT NULL THEN COUNT { (e)<-[:ABOUT]-() } ELSE COUNT {
  MATCH (a:Assertion {ns: $ns, subject: key}) USING INDEX SEEK a:Assertion(ns, subject)
  WHERE NOT a:Dormant
} END
