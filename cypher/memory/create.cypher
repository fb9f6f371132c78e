// Takes $ns and $records, each with its properties, statements and versions. Creates
// them as memories, or as trails if they have no id.
UNWIND $records AS record
CREATE (m:Lineage:Memory)
SET m = record.properties
FOREACH (_ IN CASE WHEN record.properties.id IS NULL THEN [1] END | REMOVE m:Memory SET m:Trail)
FOREACH (version IN record.add_versions | CREATE (m)-[:HAS_VERSION]->(v:Version) SET v = version)
WITH m, record
UNWIND record.add AS statement
MERGE (s:Source {ns: $ns, id: statement.source})
CREATE (m)-[stated:STATED_BY]->(s)
SET stated = statement.properties
FOREACH (_ IN CASE WHEN statement.properties.source IS NOT NULL THEN [1] END | SET s.memories = coalesce(s.memories, 0) + 1)
