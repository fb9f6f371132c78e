// Returns the serials of the memories and trails that both $source of $ns and another source stated.
MATCH (s:Source {ns: $ns, id: $source})<-[:STATED_BY]-(m) USING INDEX SEEK s:Source(ns, id)
WHERE EXISTS { MATCH (m)-[:STATED_BY]->(other) WHERE other <> s }
RETURN DISTINCT m.serial
