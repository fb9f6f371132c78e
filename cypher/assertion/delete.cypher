// Deletes the assertions $seqs of $ns, and the aliases and sources that this leaves unused.
UNWIND $seqs AS seq
MATCH (a:Assertion {ns: $ns, seq: seq}) USING INDEX SEEK a:Assertion(ns, seq)
OPTIONAL MATCH (a)-[:CALLS|ASSERTS]-(other:Alias|Source)
WITH collect(DISTINCT a) AS doomed, collect(DISTINCT other) AS others
FOREACH (a IN doomed | DETACH DELETE a)
WITH others
UNWIND others AS other
WITH other WHERE NOT coalesce(other.revoked, false) AND NOT EXISTS { (other)--() }
DELETE other
