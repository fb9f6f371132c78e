// Takes $ns and $jobs, each the properties of one. A null removes a property.
UNWIND $jobs AS job
CALL (job) {
  MATCH (old:Job {ns: $ns, turn: job.turn}) USING INDEX SEEK old:Job(ns, turn)
  SET old += job
  RETURN count(old) AS known
}
WITH job WHERE known = 0
CREATE (j:Job {ns: $ns})
SET j += job
