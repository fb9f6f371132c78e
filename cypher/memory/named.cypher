// Takes $ns, $ids and $fingerprints. Returns each memory that has one of them, with its parents.
CALL () {
  UNWIND $ids AS id
  MATCH (m:Memory {ns: $ns, id: id}) USING INDEX SEEK m:Memory(ns, id)
  RETURN m
  UNION
  UNWIND $fingerprints AS fingerprint
  MATCH (m:Memory {ns: $ns, fingerprint: fingerprint}) USING INDEX SEEK m:Memory(ns, fingerprint)
  RETURN m
}
RETURN m, {{links}}
