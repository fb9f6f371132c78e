// Returns the assertions of the memories $serials of $ns.
UNWIND $serials AS serial
MATCH (m:Lineage {ns: $ns, serial: serial})-[:ASSERTS]->(a) USING INDEX SEEK m:Lineage(ns, serial)
RETURN a
