// For each of the memories $serials of $ns, returns the two nearest before it and
// after it that have the same first source and kind, among the $window nearest of any:
// the memory with its parents, the serial it is near, and how many steps away.
UNWIND $serials AS serial
MATCH (anchor:Lineage {ns: $ns, serial: serial}) USING INDEX SEEK anchor:Lineage(ns, serial)
WITH serial, anchor.sources[0] AS source, coalesce(anchor.kind, '') AS kind
WHERE kind <> 'fact'
CALL (serial, source, kind) {
  MATCH (m:Lineage) USING INDEX SEEK m:Lineage(ns, serial)
  WHERE m.ns = $ns AND m.serial < serial
  WITH m ORDER BY m.ns DESC, m.serial DESC LIMIT $window
  WITH m WHERE m.sources[0] = source AND coalesce(m.kind, '') = kind
  WITH m LIMIT 2
  RETURN collect(m) AS near, -1 AS sign
  UNION ALL
  MATCH (m:Lineage) USING INDEX SEEK m:Lineage(ns, serial)
  WHERE m.ns = $ns AND m.serial > serial
  WITH m ORDER BY m.ns, m.serial LIMIT $window
  WITH m WHERE m.sources[0] = source AND coalesce(m.kind, '') = kind
  WITH m LIMIT 2
  RETURN collect(m) AS near, 1 AS sign
}
UNWIND range(1, size(near)) AS steps
WITH near[steps - 1] AS m, serial, sign * steps AS offset
RETURN m, {{links}}, serial, offset
