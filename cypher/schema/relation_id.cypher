// Finds a relation by id.
CREATE INDEX stemma_relation_id IF NOT EXISTS FOR ()-[r:RELATES]-() ON (r.ns, r.id)
