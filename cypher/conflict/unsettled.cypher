// Takes $ns, $serials and $topics. Returns those memories, and for their topics
// and $topics the winner and the memories whose status disagrees with its value.
// Two ranges stand for "another value", which the index could not seek.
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
  CALL (topic) {
    MATCH (w:Memory) USING INDEX SEEK w:Memory(ns, topic, standing)
    WHERE w.ns = $ns AND w.topic = topic AND w.standing IS NOT NULL AND NOT EXISTS { (w)<-[:SUPERSEDES]-() }
    RETURN w AS winner ORDER BY w.ns DESC, w.topic DESC, w.standing DESC LIMIT 1
  }
  WITH topic, winner, winner.value_key AS value
  CALL (topic, winner, value) {
    RETURN winner AS m
    UNION ALL
    MATCH (m:Memory) USING INDEX SEEK m:Memory(ns, status, topic, value_key)
    WHERE m.ns = $ns AND m.topic = topic AND m.status = 'current' AND m.value_key < value
    RETURN m
    UNION ALL
    MATCH (m:Memory) USING INDEX SEEK m:Memory(ns, status, topic, value_key)
    WHERE m.ns = $ns AND m.topic = topic AND m.status = 'current' AND m.value_key > value
    RETURN m
    UNION ALL
    MATCH (m:Memory) USING INDEX SEEK m:Memory(ns, status, topic, value_key)
    WHERE m.ns = $ns AND m.topic = topic AND m.status = 'outranked' AND m.value_key = value
    RETURN m
  }
  RETURN m
}
RETURN m {.serial, .id, .claim_key, .claim_value, .first_hand, .ranked_at, .corroborations, .written, .status},
  [(m)<-[:SUPERSEDES]-(newer) | newer.serial]
