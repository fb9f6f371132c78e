// Returns the memories $serials of $ns, those of each topic in $reaching whose reach
// is at least its number, and the outranked ones with each topic and value in $outranked.
CALL () {
  UNWIND $serials AS serial
  MATCH (m:Lineage {ns: $ns, serial: serial}) USING INDEX SEEK m:Lineage(ns, serial)
  WHERE m:Memory
  RETURN m
  UNION
  UNWIND $reaching AS window
  WITH window[0] AS topic, window[1] AS reach
  MATCH (m:Memory) USING INDEX SEEK m:Memory(ns, topic, reach)
  WHERE m.ns = $ns AND m.topic = topic AND m.reach >= reach
  RETURN m
  UNION
  UNWIND $outranked AS claim
  MATCH (m:Memory {ns: $ns, status: 'outranked', topic: claim[0], value_key: claim[1]}) USING INDEX SEEK m:Memory(ns, status, topic, value_key)
  RETURN m
}
RETURN {{rival}}
