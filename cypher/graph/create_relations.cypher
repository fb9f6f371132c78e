// Takes $ns and $relations, each with the keys of its ends and its properties.
// Creates those that don't exist. MERGE would search the edges of an end, which may be a hub.
UNWIND $relations AS relation
OPTIONAL MATCH ()-[known:RELATES {ns: $ns, key: relation.properties.key}]->() USING INDEX SEEK known:RELATES(ns, key)
WITH relation WHERE known IS NULL
MATCH (from:Entity {ns: $ns, key: relation.from}) USING INDEX SEEK from:Entity(ns, key)
MATCH (to:Entity {ns: $ns, key: relation.to}) USING INDEX SEEK to:Entity(ns, key)
CREATE (from)-[r:RELATES]->(to)
SET r = relation.properties, r.from = relation.from, r.to = relation.to
