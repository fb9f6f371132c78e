// Finds an entity by id.
CREATE INDEX stemma_entity_id IF NOT EXISTS FOR (e:Entity) ON (e.ns, e.id)
