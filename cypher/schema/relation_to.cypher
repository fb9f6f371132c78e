// Pages the relations that arrive at an entity.
CREATE INDEX stemma_relation_to IF NOT EXISTS FOR ()-[r:RELATES]-() ON (r.ns, r.to, r.serial)
