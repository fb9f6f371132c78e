// Returns up to $limit edges after the serial $after that can be followed from
// the entities $from of $ns over $kinds, or any kind if that is empty, with their
// testimonies unless $bare. If it would follow the edges of more than $most
// entities, it returns one row of nulls. The program sets the direction and the
// depth, which can't be parameters.
CALL () {
  UNWIND $from AS key
  MATCH (start:Entity {ns: $ns, key: key}) USING INDEX SEEK start:Entity(ns, key)
  {{- /* The quantifier counts the hops before the last edge, and can't end at 0. */}}
  {{- if eq .Depth 1}}
  WITH start AS e
  {{- else}}
  MATCH (start){{left .}}[step:RELATES WHERE ($kinds = [] OR step.kind IN $kinds) AND {{shown "step"}}]{{right .}}{0,{{if .Depth}}{{minus .Depth 1}}{{end}}}(e)
  {{- end}}
  WITH DISTINCT e LIMIT $most + 1
  RETURN collect(e) AS reached
}
CALL (reached) {
  UNWIND CASE WHEN size(reached) <= $most THEN reached END AS e
  MATCH (e){{left .}}[r:RELATES]{{right .}}()
  WHERE r.serial > $after AND ($kinds = [] OR r.kind IN $kinds) AND {{shown "r"}}
  // An edge can be met from both ends. Cutting the list before DISTINCT keeps a hub's edges out of memory.
  WITH r ORDER BY r.serial LIMIT 2 * $limit
  RETURN DISTINCT r ORDER BY r.serial LIMIT $limit
  UNION ALL
  UNWIND CASE WHEN size(reached) > $most THEN [null] END AS r
  RETURN r
}
WITH r, startNode(r) AS from, endNode(r) AS to
RETURN from.type, from.name, r.name, to.type, to.name, r.serial, CASE WHEN NOT $bare THEN COLLECT {
  MATCH (a:Assertion {ns: $ns, subject: r.key}) USING INDEX SEEK a:Assertion(ns, subject)
  WHERE NOT a:Dormant
  RETURN [a.seq, a.at, a.source, a.memory_id, a.meta, a.weight]
} END
