// Takes $ns and $validities, each a relation's key with the properties to set.
UNWIND $validities AS validity
MATCH ()-[r:RELATES {ns: $ns, key: validity.key}]->() USING INDEX SEEK r:RELATES(ns, key)
SET r += validity.properties
