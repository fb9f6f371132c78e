// As memory/history, newest first.
MATCH (v:Version) USING INDEX SEEK v:Version(ns, serial, version)
WHERE v.ns = $ns AND v.serial = $serial AND v.version > $after AND v.version < $before
WITH v ORDER BY v.ns DESC, v.serial DESC, v.version DESC LIMIT $limit
RETURN properties(v), head(COLLECT {
  MATCH ()-[stated:STATED_BY {ns: $ns, serial: $serial, seq: v.text_from}]->() USING INDEX SEEK stated:STATED_BY(ns, serial, seq)
  RETURN stated.text
})
