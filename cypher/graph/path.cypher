// Returns the edges of a shortest path between the entities $from and $to of $ns,
// in order and with their testimonies unless $bare. An empty $kinds allows any.
// The program sets the direction and the depth, which can't be parameters.
MATCH (start:Entity {ns: $ns, key: $from}) USING INDEX SEEK start:Entity(ns, key)
MATCH (end:Entity {ns: $ns, key: $to}) USING INDEX SEEK end:Entity(ns, key)
MATCH path = shortestPath((start){{left .}}[:RELATES*{{if .Depth}}..{{.Depth}}{{end}}]{{right .}}(end))
WHERE all(step IN relationships(path) WHERE ($kinds = [] OR step.kind IN $kinds) AND {{shown "step"}})
UNWIND relationships(path) AS r
WITH r, startNode(r) AS from, endNode(r) AS to
RETURN from.type, from.name, r.name, to.type, to.name, r.serial, CASE WHEN NOT $bare THEN COLLECT {
  MATCH (a:Assertion {ns: $ns, subject: r.key}) USING INDEX SEEK a:Assertion(ns, subject)
  WHERE NOT a:Dormant
  RETURN [a.seq, a.at, a.source, a.memory_id, a.meta, a.weight]
} END
