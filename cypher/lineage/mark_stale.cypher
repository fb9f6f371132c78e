// Sets stale_since to $since on the descendants of the memory $serial of $ns.
MATCH (start:Lineage {ns: $ns, serial: $serial}) USING INDEX SEEK start:Lineage(ns, serial)
MATCH (start)<-[:DERIVED_FROM*1..]-(m)
WITH DISTINCT m
FOREACH (_ IN CASE WHEN m:Memory THEN [1] END | SET m.stale_since = $since)
