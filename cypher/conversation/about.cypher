// Returns up to $limit facts and notes of $ns that hold $entity, by their serial, plus
// $durable if they are, falling from $before. It looks through the newest $window
// assertions and all facts of $owner. An $owner that is not empty leaves out others' facts.
CALL () {
  MATCH (a)-[about:ABOUT]->() USING INDEX SEEK about:ABOUT(ns, entity, seq)
  WHERE about.ns = $ns AND about.entity = $entity AND about.seq > 0
  WITH a ORDER BY about.ns DESC, about.entity DESC, about.seq DESC LIMIT $window
  MATCH (m)-[:ASSERTS]->(a)
  RETURN m
  UNION
  MATCH (m:Memory {ns: $ns, owner: $owner}) USING INDEX SEEK m:Memory(ns, owner)
  WHERE $entity IN [(m)-[:ASSERTS]->()-[about:ABOUT]->() | about.entity]
  RETURN m
}
WITH m, m.serial + CASE WHEN last(m.durable) THEN $durable ELSE 0 END AS place
WHERE m:Memory AND coalesce(m.kind, '') <> 'turn' AND ($owner = '' OR coalesce(m.owner, $owner) = $owner)
  AND ($outdated OR m.status = 'current') AND place < $before
WITH m, place ORDER BY place DESC LIMIT $limit
RETURN m, {{links}}
