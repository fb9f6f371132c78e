// Returns the assertions $seqs of $ns.
UNWIND $seqs AS seq
MATCH (a:Assertion {ns: $ns, seq: seq}) USING INDEX SEEK a:Assertion(ns, seq)
RETURN a
