// As a bare graph/walk of one hop from the one entity $from. The indexes give a page
// of a hub's edges without the rest. The program sets the direction.
CALL () {
  {{- if .Forward}}
  MATCH ()-[r:RELATES]->() USING INDEX SEEK r:RELATES(ns, from, serial)
  WHERE r.ns = $ns AND r.from = $from AND r.serial > $after AND ($kinds = [] OR r.kind IN $kinds) AND {{shown "r"}}
  RETURN r ORDER BY r.ns, r.from, r.serial LIMIT $limit
  {{- end}}
  {{- if and .Forward .Backward}}
  UNION
  {{- end}}
  {{- if .Backward}}
  MATCH ()-[r:RELATES]->() USING INDEX SEEK r:RELATES(ns, to, serial)
  WHERE r.ns = $ns AND r.to = $from AND r.serial > $after AND ($kinds = [] OR r.kind IN $kinds) AND {{shown "r"}}
  RETURN r ORDER BY r.ns, r.to, r.serial LIMIT $limit
  {{- end}}
}
WITH r ORDER BY r.serial LIMIT $limit
WITH r, startNode(r) AS from, endNode(r) AS to
RETURN from.type, from.name, r.name, to.type, to.name, r.serial, null
