// Returns the recalls $ids of $ns.
UNWIND $ids AS id
MATCH (r:Recall {ns: $ns, id: id}) USING INDEX SEEK r:Recall(ns, id)
RETURN r
