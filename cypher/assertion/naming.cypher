// Returns the assertions of $ns, active or dormant, that have one of the entities $keys as an end.
UNWIND $keys AS key
MATCH (e:Entity {ns: $ns, key: key})<-[:ABOUT]-(a) USING INDEX SEEK e:Entity(ns, key)
RETURN a
UNION
MATCH (a:Dormant {ns: $ns}) USING INDEX SEEK a:Dormant(ns)
WHERE a.ends[0] IN $keys OR a.ends[1] IN $keys
RETURN a
