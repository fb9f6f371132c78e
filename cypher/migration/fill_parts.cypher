// Takes $ns and $records, each with a serial, its first sources, its versions and
// more properties for its statements. Counts each debut on its source.
UNWIND $records AS record
MATCH (m:Lineage {ns: $ns, serial: record.serial}) USING INDEX SEEK m:Lineage(ns, serial)
SET m.sources = record.sources, m.more_sources = record.more_sources
REMOVE m.event_versions, m.events, m.event_times, m.event_sources, m.event_text_ids
FOREACH (version IN record.versions | CREATE (m)-[:HAS_VERSION]->(v:Version) SET v = version)
WITH record
UNWIND record.statements AS statement
MATCH ()-[stated:STATED_BY {ns: $ns, serial: record.serial, seq: statement.seq}]->(s) USING INDEX SEEK stated:STATED_BY(ns, serial, seq)
SET stated += statement.properties
FOREACH (_ IN CASE WHEN statement.properties.source IS NOT NULL THEN [1] END | SET s.memories = coalesce(s.memories, 0) + 1)
