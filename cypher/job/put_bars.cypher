// Takes $ns and $bars, each a key and a seq. It does nothing unless the namespace has a job.
MATCH (j:Job) USING INDEX SEEK j:Job(ns, turn)
WHERE j.ns = $ns AND j.turn > 0
WITH j LIMIT 1
UNWIND $bars AS bar
MERGE (b:Bar {ns: $ns, key: bar[0]})
SET b.seq = CASE WHEN b.seq > bar[1] THEN b.seq ELSE bar[1] END
