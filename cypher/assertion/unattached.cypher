// Returns the assertions of the subjects $keys of $ns that were made outside any memory.
UNWIND $keys AS key
MATCH (a:Assertion {ns: $ns, subject: key}) USING INDEX SEEK a:Assertion(ns, subject)
WHERE a.memory IS NULL
RETURN a
