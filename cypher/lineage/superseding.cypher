// Returns those of the serials $candidates that supersede the memory $target of $ns, directly or not.
MATCH (target:Lineage {ns: $ns, serial: $target}) USING INDEX SEEK target:Lineage(ns, serial)
MATCH (target)<-[:SUPERSEDES*1..]-(m)
WITH DISTINCT m
WITH collect(m.serial) AS reached
UNWIND [serial IN $candidates WHERE serial IN reached] AS serial
RETURN serial
