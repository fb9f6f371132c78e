// Returns the assertions of the entity or relation $key of $ns, and of an entity's relations.
MATCH (a:Assertion {ns: $ns, subject: $key}) USING INDEX SEEK a:Assertion(ns, subject)
RETURN a
UNION
MATCH (e:Entity {ns: $ns, key: $key})<-[:ABOUT]-(a) USING INDEX SEEK e:Entity(ns, key)
RETURN a
UNION
MATCH (a:Dormant {ns: $ns}) USING INDEX SEEK a:Dormant(ns)
WHERE $key IN a.ends
RETURN a
