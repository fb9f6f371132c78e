// Takes $ns and $entities, each a key and that of the entity which stands for it, or null.
UNWIND $entities AS entity
MATCH (e:Entity {ns: $ns, key: entity[0]}) USING INDEX SEEK e:Entity(ns, key)
WITH e, entity[1] AS key WHERE coalesce(e.merged_into, '') <> coalesce(key, '')
SET e.merged_into = key
WITH e, key
CALL (e) {
  MATCH (e)-[old:MERGED_INTO]->()
  DELETE old
}
MATCH (into:Entity {ns: $ns, key: key}) USING INDEX SEEK into:Entity(ns, key)
CREATE (e)-[:MERGED_INTO]->(into)
