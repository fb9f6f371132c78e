// Returns, for each of $topics in $ns, the $limit strongest memories that are not
// superseded, whose standing is below $below and whose value_key is not $except.
UNWIND $topics AS topic
CALL (topic) {
  MATCH (m:Memory) USING INDEX SEEK m:Memory(ns, topic, standing)
  WHERE m.ns = $ns AND m.topic = topic AND m.standing < $below AND m.status <> 'superseded' AND m.value_key <> $except
  RETURN m ORDER BY m.ns DESC, m.topic DESC, m.standing DESC LIMIT $limit
}
RETURN {{rival}}
