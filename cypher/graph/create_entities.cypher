// Takes $ns and the properties of $entities. Creates those that don't exist.
UNWIND $entities AS entity
MERGE (e:Entity {ns: $ns, key: entity.key})
ON CREATE SET e += entity
