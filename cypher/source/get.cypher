// Returns the source $id of $ns, as source/list does.
MATCH (s:Source {ns: $ns, id: $id}) USING INDEX SEEK s:Source(ns, id)
WHERE s.revoked OR EXISTS { (s)<-[:STATED_BY]-(:Memory) } OR EXISTS { (s)-[:ASSERTS]->() }
RETURN s.id, COUNT { MATCH (s)<-[:STATED_BY]-(m:Memory) RETURN DISTINCT m }, s.revoked
