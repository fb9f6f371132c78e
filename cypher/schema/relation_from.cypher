// Pages the relations that leave an entity.
CREATE INDEX stemma_relation_from IF NOT EXISTS FOR ()-[r:RELATES]-() ON (r.ns, r.from, r.serial)
