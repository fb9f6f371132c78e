// Returns the relations $keys of $ns that have been given a validity.
UNWIND $keys AS key
MATCH ()-[r:RELATES {ns: $ns, key: key}]->() USING INDEX SEEK r:RELATES(ns, key)
WHERE r.since IS NOT NULL
RETURN key, properties(r)
