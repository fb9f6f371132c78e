// Takes $ns and $relations, each a key and the serial to give it.
UNWIND $relations AS relation
MATCH ()-[r:RELATES {ns: $ns, key: relation[0]}]->() USING INDEX SEEK r:RELATES(ns, key)
SET r.serial = relation[1]
