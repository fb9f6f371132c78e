// An entity's neighbourhood
// Draws the 100 oldest relations of the entities with this id or exact name, and who asserts each.
// :param {ns: 'demo', entity: 'Stemma'}
MATCH (entity:Entity {ns: $ns})
WHERE entity.serial IS NOT NULL AND $entity IN [entity.id, entity.name]
OPTIONAL MATCH (entity)-[relation:RELATES]-(neighbour)
WITH entity, relation, neighbour ORDER BY relation.serial LIMIT 100
OPTIONAL MATCH (assertion:Assertion&!Dormant {ns: $ns, subject: relation.key})
OPTIONAL MATCH (speaker)-[asserts:ASSERTS]->(assertion)
RETURN entity, relation, neighbour, assertion, [(assertion)-[about:ABOUT]->() | about] AS ends, asserts, speaker
ORDER BY relation.serial, assertion.seq
