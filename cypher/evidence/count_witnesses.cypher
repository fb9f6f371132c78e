// Takes $ns and $changes, each to the number of one witness's assertions of one
// subject. Creates and deletes witnesses, and keeps their subjects' counts of them.
UNWIND $changes AS change
MERGE (w:Witness {ns: $ns, subject: change.subject, role: change.role, id: change.id})
ON CREATE SET w.since = change.since, w.assertions = change.by
ON MATCH SET w.assertions = w.assertions + change.by
WITH change, w, CASE w.assertions WHEN 0 THEN -1 WHEN change.by THEN 1 ELSE 0 END AS gained
FOREACH (_ IN CASE WHEN gained < 0 THEN [1] END | DELETE w)
WITH change.subject AS key,
  sum(CASE change.role WHEN 'source' THEN gained ELSE 0 END) AS sources,
  sum(CASE change.role WHEN 'memory' THEN gained ELSE 0 END) AS memories
WHERE sources <> 0 OR memories <> 0
CALL (key, sources, memories) {
  MATCH (e:Entity {ns: $ns, key: key}) USING INDEX SEEK e:Entity(ns, key)
  SET e.sources = coalesce(e.sources, 0) + sources, e.memories = coalesce(e.memories, 0) + memories
}
CALL (key, sources, memories) {
  MATCH ()-[r:RELATES {ns: $ns, key: key}]->() USING INDEX SEEK r:RELATES(ns, key)
  SET r.sources = coalesce(r.sources, 0) + sources, r.memories = coalesce(r.memories, 0) + memories
}
