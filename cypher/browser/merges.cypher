// Merges
// Draws up to 100 entities that have been merged away, what stands for each, and who said so.
// :param {ns: 'demo'}
MATCH (entity:Entity {ns: $ns})-[merged:MERGED_INTO]->(into)
WHERE entity.merged_into IS NOT NULL
WITH entity, merged, into ORDER BY entity.serial LIMIT 100
OPTIONAL MATCH (assertion:Assertion {ns: $ns, merges: entity.key})
OPTIONAL MATCH (source:Source)-[asserts:ASSERTS]->(assertion)
RETURN entity, merged, into, assertion, asserts, source
