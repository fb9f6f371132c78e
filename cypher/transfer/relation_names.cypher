// Returns the key and the name of the relations $keys of $ns.
UNWIND $keys AS key
MATCH ()-[r:RELATES {ns: $ns, key: key}]->() USING INDEX SEEK r:RELATES(ns, key)
RETURN key, r.name
