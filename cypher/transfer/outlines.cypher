// Takes $ns and $serials. Returns each memory or trail with its parents and its
// rough size, which allows 200 bytes for a statement and 100 for a version.
UNWIND $serials AS serial
MATCH (m:Lineage {ns: $ns, serial: serial}) USING INDEX SEEK m:Lineage(ns, serial)
CALL (m) {
  MATCH (m)-[s:STATED_BY]->()
  RETURN sum(reduce(
    bytes = 200 + 8 * coalesce(size(s.parents), 0),
    part IN [s.text, s.metadata, s.claim_value] + coalesce(s.tags, []) | bytes + coalesce(size(part), 0))) AS stated
}
RETURN m.serial, m.id, [(m)-[:DERIVED_FROM]->(p) | p.serial], stated + 100 * coalesce(m.version, 0)
