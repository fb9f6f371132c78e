// Returns those of $ids that are revoked in $ns.
UNWIND $ids AS id
MATCH (s:Source {ns: $ns, id: id}) USING INDEX SEEK s:Source(ns, id)
WHERE s.revoked
RETURN id
