// Returns the bars of $ns with the keys $keys.
UNWIND $keys AS key
MATCH (b:Bar {ns: $ns, key: key}) USING INDEX SEEK b:Bar(ns, key)
RETURN b.key, b.seq
