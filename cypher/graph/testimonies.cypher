// Returns what the assertions about the entities $keys of $ns say. Those of
// relations come without meta, so a hub's collapse to one for each speaker.
UNWIND $keys AS key
MATCH (e:Entity {ns: $ns, key: key})<-[:ABOUT]-(a) USING INDEX SEEK e:Entity(ns, key)
WITH key, a.source AS source, a.memory_id AS memory_id, CASE a.subject WHEN key THEN a.meta END AS meta, a.aliases AS aliases,
  max(a.seq) AS seq, max(a.at) AS at
RETURN key, [seq, at, source, memory_id, meta, null, aliases]
