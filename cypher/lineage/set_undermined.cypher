// Takes $ns and $changes, each a serial and its undermined_since.
UNWIND $changes AS change
MATCH (m:Lineage {ns: $ns, serial: change[0]}) USING INDEX SEEK m:Lineage(ns, serial)
SET m.undermined_since = change[1]
