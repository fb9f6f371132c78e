// Returns the assertions of $statements of $ns, each a memory's serial and a statement's seq.
UNWIND $statements AS statement
MATCH (a:Assertion {ns: $ns, memory: statement[0], statement: statement[1]}) USING INDEX SEEK a:Assertion(ns, memory, statement)
RETURN a
