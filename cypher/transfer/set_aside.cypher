// Gives the trails $serials of $ns the negatives of their serials.
UNWIND $serials AS serial
MATCH (trail:Lineage {ns: $ns, serial: serial}) USING INDEX SEEK trail:Lineage(ns, serial)
SET trail.serial = -serial
