// Finds entities by name, ignoring case and width.
CREATE INDEX stemma_entity_folded IF NOT EXISTS FOR (e:Entity) ON (e.ns, e.folded)
