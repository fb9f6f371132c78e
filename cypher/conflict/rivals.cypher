// Takes $ns, $serials and $topics. Returns those memories and all that share a
// topic with them or have one of $topics, each with the serials that supersede it.
CALL () {
  UNWIND $serials AS serial
  MATCH (m:Lineage {ns: $ns, serial: serial}) USING INDEX SEEK m:Lineage(ns, serial)
  WHERE m:Memory
  RETURN collect(m) AS given, collect(m.topic) + $topics AS topics
}
CALL (given, topics) {
  UNWIND given AS m
  RETURN m
  UNION
  UNWIND topics AS topic
  WITH DISTINCT topic
  MATCH (m:Memory {ns: $ns, topic: topic}) USING INDEX SEEK m:Memory(ns, topic)
  RETURN m
}
RETURN {{rival}}
