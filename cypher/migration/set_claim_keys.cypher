// Takes $ns and $keys, each a serial with its standing and value_key.
UNWIND $keys AS key
MATCH (m:Lineage {ns: $ns, serial: key.serial}) USING INDEX SEEK m:Lineage(ns, serial)
SET m.standing = key.standing, m.value_key = key.value_key
