// As recall/list, for those that returned the memory $serial.
MATCH (m:Lineage {ns: $ns, serial: $serial}) USING INDEX SEEK m:Lineage(ns, serial)
MATCH (m)<-[:RETURNED]-(r)
WHERE r.seq < $before
RETURN r ORDER BY r.seq DESC LIMIT $limit
