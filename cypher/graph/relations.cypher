// Returns the relations of $ns that have one of $ids or $keys, with their testimonies unless $bare.
CALL () {
  UNWIND $ids AS id
  MATCH (from)-[r:RELATES {ns: $ns, id: id}]->(to) USING INDEX SEEK r:RELATES(ns, id)
  RETURN from, r, to
  UNION
  MATCH (from)-[r:RELATES]->(to) USING INDEX SEEK r:RELATES(ns, former_ids)
  WHERE $ids <> [] AND r.ns = $ns AND r.former_ids IS NOT NULL AND any(id IN $ids WHERE id IN r.former_ids)
  RETURN from, r, to
  UNION
  UNWIND $keys AS key
  MATCH (from)-[r:RELATES {ns: $ns, key: key}]->(to) USING INDEX SEEK r:RELATES(ns, key)
  RETURN from, r, to
}
RETURN from.type, from.name, r.name, to.type, to.name, r.serial, CASE WHEN NOT $bare THEN COLLECT {
  MATCH (a:Assertion {ns: $ns, subject: r.key}) USING INDEX SEEK a:Assertion(ns, subject)
  WHERE NOT a:Dormant
  RETURN [a.seq, a.at, a.source, a.memory_id, a.meta, a.weight]
} END
