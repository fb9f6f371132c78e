// Returns those of the serials $candidates that descend from the memory $target of $ns.
MATCH (target:Lineage {ns: $ns, serial: $target}) USING INDEX SEEK target:Lineage(ns, serial)
MATCH (target)<-[:DERIVED_FROM*1..]-(m)
WITH DISTINCT m
WITH collect(m.serial) AS reached
UNWIND [serial IN $candidates WHERE serial IN reached] AS serial
RETURN serial
