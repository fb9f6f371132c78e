// Finds an entity in any spelling.
CREATE CONSTRAINT stemma_entity_key IF NOT EXISTS FOR (e:Entity) REQUIRE (e.ns, e.key) IS UNIQUE
