// Returns up to $limit versions of the memory $serial of $ns between $after and
// $before, oldest first, each with its text.
MATCH (v:Version) USING INDEX SEEK v:Version(ns, serial, version)
WHERE v.ns = $ns AND v.serial = $serial AND v.version > $after AND v.version < $before
WITH v ORDER BY v.ns, v.serial, v.version LIMIT $limit
RETURN properties(v), head(COLLECT {
  MATCH ()-[stated:STATED_BY {ns: $ns, serial: $serial, seq: v.text_from}]->() USING INDEX SEEK stated:STATED_BY(ns, serial, seq)
  RETURN stated.text
})
