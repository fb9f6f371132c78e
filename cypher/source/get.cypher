// Returns the source $id of $ns, as source/list does.
MATCH (s:Source {ns: $ns, id: $id}) USING INDEX SEEK s:Source(ns, id)
WHERE s.revoked OR s.memories > 0 OR EXISTS { (s)-[:ASSERTS]->() }
RETURN s.id, s.memories, s.revoked
