// Deletes the memories and trails $serials of $ns, and the sources that this
// leaves unused. Returns their topics, the serials that they superseded, and
// whether one had a trail as a parent.
UNWIND $serials AS serial
WITH DISTINCT serial
MATCH (m:Lineage {ns: $ns, serial: serial}) USING INDEX SEEK m:Lineage(ns, serial)
CALL (m) {
  MATCH (m)-[:HAS_VERSION]->(v)
  DETACH DELETE v
}
CALL (m) {
  MATCH (m)-[stated:STATED_BY]->(s)
  WHERE stated.source IS NOT NULL
  SET s.memories = s.memories - 1
}
OPTIONAL MATCH (m)-[link:STATED_BY|SUPERSEDES|DERIVED_FROM]->(other)
WITH collect(DISTINCT m) AS doomed,
  collect(DISTINCT CASE type(link) WHEN 'STATED_BY' THEN other END) AS sources,
  collect(DISTINCT CASE type(link) WHEN 'SUPERSEDES' THEN other.serial END) AS superseded,
  count(CASE WHEN other:Trail THEN 1 END) > 0 AS trails
WITH *, [m IN doomed WHERE m.topic IS NOT NULL | m.topic] AS topics
FOREACH (m IN doomed | DETACH DELETE m)
WITH sources, topics, superseded, trails
CALL (sources) {
  UNWIND sources AS s
  WITH s WHERE NOT coalesce(s.revoked, false) AND NOT EXISTS { (s)--() }
  DELETE s
}
RETURN topics, superseded, trails
