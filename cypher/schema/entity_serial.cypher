// Lists entities in order.
CREATE INDEX stemma_entity_serial IF NOT EXISTS FOR (e:Entity) ON (e.ns, e.serial)
