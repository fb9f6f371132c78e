// Returns, for each of the conversations $keys of $ns, its next position, and its pending and failed jobs.
UNWIND $keys AS key
CALL (key) {
  MATCH (p:Place) USING INDEX SEEK p:Place(ns, conversation, position)
  WHERE p.ns = $ns AND p.conversation = key AND p.position >= 0
  WITH p ORDER BY p.ns DESC, p.conversation DESC, p.position DESC LIMIT 1
  RETURN max(p.position) + 1 AS next
}
CALL (key) {
  MATCH (j:Job) USING INDEX SEEK j:Job(ns, conversation, turn)
  WHERE j.ns = $ns AND j.conversation = key AND j.turn > 0
  RETURN count(j.due) AS pending, count(j) AS jobs
}
RETURN key, next, pending, jobs - pending
