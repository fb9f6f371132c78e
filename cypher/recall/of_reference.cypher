// As recall/list, for those with $reference that returned the memory $serial, unless that is 0.
MATCH (r:Recall) USING INDEX SEEK r:Recall(ns, reference, seq)
WHERE r.ns = $ns AND r.reference = $reference AND r.seq < $before AND ($serial = 0 OR $serial IN r.serials)
RETURN r ORDER BY r.ns DESC, r.reference DESC, r.seq DESC LIMIT $limit
