// Returns the assertions that $source of $ns made outside any memory.
MATCH (s:Source {ns: $ns, id: $source})-[:ASSERTS]->(a) USING INDEX SEEK s:Source(ns, id)
RETURN a
