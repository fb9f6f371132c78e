// Returns, for each of the entities and relations $keys of $ns, the newest $limit
// active assertions before the seq $before that hold it.
UNWIND $keys AS key
CALL (key) {
  MATCH (a)-[about:ABOUT]->() USING INDEX SEEK about:ABOUT(ns, entity, seq)
  WHERE about.ns = $ns AND about.entity = key AND about.seq < $before
  RETURN a ORDER BY about.ns DESC, about.entity DESC, about.seq DESC LIMIT $limit
  UNION ALL
  MATCH (a:Assertion) USING INDEX SEEK a:Assertion(ns, attests, seq)
  WHERE a.ns = $ns AND a.attests = key AND a.seq < $before
  RETURN a ORDER BY a.ns DESC, a.attests DESC, a.seq DESC LIMIT $limit
}
RETURN a
