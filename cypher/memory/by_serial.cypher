// Takes $ns and $serials. Returns each memory with its parents.
UNWIND $serials AS serial
MATCH (m:Lineage {ns: $ns, serial: serial}) USING INDEX SEEK m:Lineage(ns, serial)
WHERE m:Memory
RETURN m, {{links}}
