// Finds a relation in any spelling.
CREATE INDEX stemma_relation_key IF NOT EXISTS FOR ()-[r:RELATES]-() ON (r.ns, r.key)
