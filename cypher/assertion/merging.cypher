// Returns the merges of $ns that have one of the entities $keys as an end.
UNWIND $keys AS key
MATCH (a:Assertion {ns: $ns, merges: key}) USING INDEX SEEK a:Assertion(ns, merges)
RETURN a
UNION
UNWIND $keys AS key
MATCH (a:Assertion {ns: $ns, merges_into: key}) USING INDEX SEEK a:Assertion(ns, merges_into)
RETURN a
