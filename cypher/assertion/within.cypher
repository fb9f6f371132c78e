// Returns the assertions of the memories of $ns whose serials are above $after and up to $last.
MATCH (a:Assertion) USING INDEX SEEK a:Assertion(ns, memory, statement)
WHERE a.ns = $ns AND a.memory > $after AND a.memory <= $last AND a.statement IS NOT NULL
RETURN a
