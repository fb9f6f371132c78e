// Returns up to $limit names after $after, of namespaces that hold anything but receipts.
MATCH (n:Namespace)
WHERE n.name > $after
WITH n ORDER BY n.name
WHERE EXISTS { MATCH (s:Source) USING INDEX SEEK s:Source(ns, id) WHERE s.ns = n.name AND s.id IS NOT NULL }
  OR EXISTS { MATCH (e:Entity) USING INDEX SEEK e:Entity(ns, serial) WHERE e.ns = n.name AND e.serial IS NOT NULL }
RETURN n.name
LIMIT $limit
