// Returns the memories and trails $serials of $ns, and their descendants.
UNWIND $serials AS serial
MATCH (start:Lineage {ns: $ns, serial: serial}) USING INDEX SEEK start:Lineage(ns, serial)
MATCH (start)<-[:DERIVED_FROM*0..]-(m)
WITH DISTINCT m
RETURN m.serial, m.id
