// Pending index work
// Lists the memories to index, and by receipt the points to purge and the steps left to take.
// A due date in 1970 belongs to a rebuild, 9999-01-01 waits for the embedder, and 9999-01-02 was refused by it.
// :param {ns: 'demo'}
CALL () {
  MATCH (m:Memory {ns: $ns})
  WHERE m.due IS NOT NULL
  RETURN 'index' AS work, m.id AS id, 1 AS items, m.due AS due, m.attempts AS attempts
  UNION ALL
  MATCH (p:Purge {ns: $ns})
  RETURN 'purge' AS work, p.receipt AS id, size(p.serials) AS items, p.due AS due, p.attempts AS attempts
  UNION ALL
  MATCH (:Namespace {name: $ns})-[:OWES]->(s:Step)
  RETURN 'step: ' + s.kind AS work, s.receipt AS id, size(coalesce(s.serials, [])) AS items, null AS due, null AS attempts
}
RETURN work, id, items, CASE WHEN due IS NOT NULL THEN datetime({epochMillis: due}) END AS due, coalesce(attempts, 0) AS attempts
ORDER BY work, due, id
