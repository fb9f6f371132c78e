// Deletes the jobs of the turns $turns of $ns, and with the last job all bars.
UNWIND $turns AS turn
MATCH (j:Job {ns: $ns, turn: turn}) USING INDEX SEEK j:Job(ns, turn)
DELETE j
WITH count(*) AS deleted
WHERE deleted > 0 AND NOT EXISTS { MATCH (other:Job) USING INDEX SEEK other:Job(ns, turn) WHERE other.ns = $ns AND other.turn > 0 }
MATCH (b:Bar) USING INDEX SEEK b:Bar(ns, key)
WHERE b.ns = $ns AND b.key > ''
DELETE b
