// Finds the entities that have been merged away.
CREATE INDEX stemma_entity_merged IF NOT EXISTS FOR (e:Entity) ON (e.ns, e.merged_into)
