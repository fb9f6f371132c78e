// Returns the serials of the memories and trails that both $source of $ns and another source stated.
MATCH (s:Source {ns: $ns, id: $source})<-[:STATED_BY]-(m) USING INDEX SEEK s:Source(ns, id)
// There is an edge for each statement, and a much-edited memory must be checked only once.
WITH DISTINCT s, m
WHERE EXISTS { MATCH (m)-[:STATED_BY]->(other) WHERE other <> s }
RETURN m.serial
