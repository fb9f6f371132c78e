// Takes $ns and $relations, each with its old key, and its key and kind, which no two
// share. Where another relation has that key, it stays in place of this one, and takes its id.
UNWIND $relations AS relation
MATCH ()-[r:RELATES {ns: $ns, key: relation.old}]->() USING INDEX SEEK r:RELATES(ns, key)
OPTIONAL MATCH ()-[twin:RELATES {ns: $ns, key: relation.key}]->() USING INDEX SEEK twin:RELATES(ns, key)
FOREACH (_ IN CASE WHEN twin IS NULL THEN [1] END | SET r.key = relation.key, r.kind = relation.kind)
FOREACH (_ IN CASE WHEN twin IS NOT NULL THEN [1] END | SET twin.former_ids = coalesce(twin.former_ids, []) + r.id DELETE r)
