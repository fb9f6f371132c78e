// Returns the memories and trails $serials of $ns, and their children, each once.
UNWIND $serials AS serial
MATCH (start:Lineage {ns: $ns, serial: serial}) USING INDEX SEEK start:Lineage(ns, serial)
UNWIND [start] + [(start)<-[:DERIVED_FROM]-(child) | child] AS m
WITH DISTINCT m
RETURN m.serial, m.id
