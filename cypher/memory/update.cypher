// Takes $ns and $records, each with its properties, the statements to remove, to
// change and to add, and the versions to remove and to add. A record without an
// id becomes a trail. The links that memory/link will write again are deleted: with
// relink all, and otherwise SUPERSEDES and those to the parents in unlink.
// A source counts its memories by the statements that have a source property.
UNWIND $records AS record
WITH record, record.properties.serial AS serial
MATCH (m:Lineage {ns: $ns, serial: serial}) USING INDEX SEEK m:Lineage(ns, serial)
SET m += record.properties
FOREACH (_ IN CASE WHEN record.properties.id IS NULL THEN [1] END | SET m = record.properties REMOVE m:Memory SET m:Trail)
WITH m, record, serial
CALL (m, record) {
  MATCH (m)-[old:DERIVED_FROM|SUPERSEDES]->(other)
  WHERE record.relink OR type(old) = 'SUPERSEDES' OR other.serial IN record.unlink
  DELETE old
}
CALL (m) {
  MATCH (m:Trail)-[old:OUTRANKED_BY]->()
  DELETE old
}
CALL (record, serial) {
  UNWIND record.remove_versions AS version
  MATCH (v:Version {ns: $ns, serial: serial, version: version}) USING INDEX SEEK v:Version(ns, serial, version)
  DETACH DELETE v
}
CALL (record, serial) {
  UNWIND record.remove AS seq
  MATCH ()-[old:STATED_BY {ns: $ns, serial: serial, seq: seq}]->(s) USING INDEX SEEK old:STATED_BY(ns, serial, seq)
  FOREACH (_ IN CASE WHEN old.source IS NOT NULL THEN [1] END | SET s.memories = s.memories - 1)
  DELETE old
}
CALL (record, serial) {
  UNWIND record.change AS statement
  MATCH ()-[stated:STATED_BY {ns: $ns, serial: serial, seq: statement.properties.seq}]->(s) USING INDEX SEEK stated:STATED_BY(ns, serial, seq)
  WITH statement, stated, s,
    toInteger(statement.properties.source IS NOT NULL) - toInteger(stated.source IS NOT NULL) AS gain
  SET stated = statement.properties
  FOREACH (_ IN CASE WHEN gain <> 0 THEN [1] END | SET s.memories = coalesce(s.memories, 0) + gain)
}
FOREACH (statement IN record.add |
  MERGE (s:Source {ns: $ns, id: statement.source})
  CREATE (m)-[stated:STATED_BY]->(s)
  SET stated = statement.properties
  FOREACH (_ IN CASE WHEN statement.properties.source IS NOT NULL THEN [1] END | SET s.memories = coalesce(s.memories, 0) + 1))
FOREACH (version IN record.add_versions | CREATE (m)-[:HAS_VERSION]->(v:Version) SET v = version)
