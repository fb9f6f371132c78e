// Deletes up to $limit sources, places, recalls and receipts of $ns, except the receipt $keep. Returns how many.
CALL () {
  MATCH (x:Source) USING INDEX SEEK x:Source(ns, id)
  WHERE x.ns = $ns AND x.id IS NOT NULL
  RETURN x LIMIT $limit
  UNION ALL
  MATCH (x:Receipt) USING INDEX SEEK x:Receipt(ns, seq)
  WHERE x.ns = $ns AND x.seq IS NOT NULL AND x.id <> $keep
  RETURN x LIMIT $limit
  UNION ALL
  MATCH (x:Place) USING INDEX SEEK x:Place(ns, seq)
  WHERE x.ns = $ns AND x.seq IS NOT NULL
  RETURN x LIMIT $limit
  UNION ALL
  MATCH (x:Recall) USING INDEX SEEK x:Recall(ns, seq)
  WHERE x.ns = $ns AND x.seq IS NOT NULL
  RETURN x LIMIT $limit
}
DETACH DELETE x
RETURN count(*)
