// What would revoking this source remove?
// Lists the memories, entities and relations that go without keep_corroborated.
// :param {ns: 'demo', source: 'chat-456'}
MATCH (source:Source {ns: $ns, id: $source})
CALL (source) {
  MATCH (source)<-[:STATED_BY|DERIVED_FROM*1..]-(m)
  WITH DISTINCT m
  RETURN collect(m) AS doomed
}
CALL (source, doomed) {
  UNWIND doomed + [source] AS speaker
  MATCH (speaker)-[:ASSERTS]->(a:!Dormant)
  RETURN collect(a) AS withdrawn
}
CALL (doomed, withdrawn) {
  UNWIND doomed AS m
  WITH m WHERE m:Memory
  RETURN 'memory' AS kind, m.id AS id, m.text AS what
  UNION ALL
  UNWIND withdrawn AS a
  MATCH (a)-[:ABOUT]->(e)
  WITH e, count(*) AS lost
  WHERE lost = COUNT { (e)<-[:ABOUT]-() }
  RETURN 'entity' AS kind, e.id AS id, e.name + '#' + e.type AS what
  UNION ALL
  UNWIND withdrawn AS a
  WITH a.subject AS key, count(*) AS lost
  MATCH (from)-[r:RELATES {ns: $ns, key: key}]->(to)
  WHERE lost = COUNT { (:Assertion&!Dormant {ns: $ns, subject: key}) }
  RETURN 'relation' AS kind, r.id AS id, from.name + ' ' + r.name + ' ' + to.name AS what
}
RETURN kind, id, what
ORDER BY kind, what, id
