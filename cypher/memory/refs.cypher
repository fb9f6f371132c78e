// Takes $ns, $ids and $serials. Returns the serial and id of each memory that has one of them.
CALL () {
  UNWIND $ids AS id
  MATCH (m:Memory {ns: $ns, id: id}) USING INDEX SEEK m:Memory(ns, id)
  RETURN m
  UNION
  UNWIND $serials AS serial
  MATCH (m:Lineage {ns: $ns, serial: serial}) USING INDEX SEEK m:Lineage(ns, serial)
  WHERE m:Memory
  RETURN m
}
RETURN m.serial, m.id
