// Returns, for each of the entities and relations $keys of $ns, its newest
// assertion, its counts of sources and of memories, each with the newest $limit,
// and the newest $limit of its assertions that give meta or aliases. Then come
// a relation's properties, and the entities merged into an entity. Each ORDER BY
// names all of an index's properties, so that the index gives the order.
UNWIND $keys AS key
CALL (key) {
  MATCH (a)-[about:ABOUT]->(subject) USING INDEX SEEK about:ABOUT(ns, entity, seq)
  WHERE about.ns = $ns AND about.entity = key AND about.seq IS NOT NULL
  RETURN a, subject.sources AS sources, subject.memories AS memories, null AS relation
  ORDER BY about.ns DESC, about.entity DESC, about.seq DESC LIMIT 1
  UNION ALL
  MATCH (a:Assertion) USING INDEX SEEK a:Assertion(ns, attests, seq)
  WHERE a.ns = $ns AND a.attests = key AND a.seq IS NOT NULL
  WITH a ORDER BY a.ns DESC, a.attests DESC, a.seq DESC LIMIT 1
  MATCH ()-[subject:RELATES {ns: $ns, key: key}]->() USING INDEX SEEK subject:RELATES(ns, key)
  RETURN a, subject.sources AS sources, subject.memories AS memories, properties(subject) AS relation
}
RETURN key, a.seq, a.at, a.weight, sources, COLLECT {
  MATCH (w:Witness) USING INDEX SEEK w:Witness(ns, subject, role, since)
  WHERE w.ns = $ns AND w.subject = key AND w.role = 'source' AND w.since IS NOT NULL
  WITH w ORDER BY w.ns DESC, w.subject DESC, w.role DESC, w.since DESC LIMIT $limit
  RETURN [w.id, w.since]
}, memories, COLLECT {
  MATCH (w:Witness) USING INDEX SEEK w:Witness(ns, subject, role, since)
  WHERE w.ns = $ns AND w.subject = key AND w.role = 'memory' AND w.since IS NOT NULL
  WITH w ORDER BY w.ns DESC, w.subject DESC, w.role DESC, w.since DESC LIMIT $limit
  RETURN [w.id, w.since]
}, COLLECT {
  MATCH (d:Assertion) USING INDEX SEEK d:Assertion(ns, describes, seq)
  WHERE d.ns = $ns AND d.describes = key AND d.seq IS NOT NULL
  WITH d ORDER BY d.ns DESC, d.describes DESC, d.seq DESC LIMIT $limit
  RETURN [d.seq, d.meta, d.aliases]
}, relation, COLLECT {
  MATCH (merged:Entity {ns: $ns, merged_into: key}) USING INDEX SEEK merged:Entity(ns, merged_into)
  RETURN [merged.type, merged.name, merged.serial] LIMIT $limit
}
