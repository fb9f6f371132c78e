// Takes $ns and $records, each with its properties and the statements to remove
// and to add. A record without an id becomes a trail. Their links are deleted,
// for memory/link to write again.
UNWIND $records AS record
MATCH (m:Lineage {ns: $ns, serial: record.properties.serial}) USING INDEX SEEK m:Lineage(ns, serial)
SET m += record.properties
FOREACH (_ IN CASE WHEN record.properties.id IS NULL THEN [1] END | SET m = record.properties REMOVE m:Memory SET m:Trail)
WITH m, record
CALL (m, record) {
  MATCH (m)-[old:STATED_BY|DERIVED_FROM|SUPERSEDES]->()
  WHERE type(old) <> 'STATED_BY' OR old.seq IN record.remove
  DELETE old
}
UNWIND record.add AS statement
MERGE (s:Source {ns: $ns, id: statement.source})
CREATE (m)-[stated:STATED_BY]->(s)
SET stated = statement.properties
