// Returns the jobs of the turns $turns of $ns.
UNWIND $turns AS turn
MATCH (j:Job {ns: $ns, turn: turn}) USING INDEX SEEK j:Job(ns, turn)
RETURN j
