// Returns the children of the memories and trails $serials of $ns, each once.
UNWIND $serials AS serial
MATCH (parent:Lineage {ns: $ns, serial: serial}) USING INDEX SEEK parent:Lineage(ns, serial)
MATCH (parent)<-[:DERIVED_FROM]-(m)
WITH DISTINCT m
RETURN m.serial, m.id
