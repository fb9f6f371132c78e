// Pages the assertions that hold an entity.
CREATE INDEX stemma_about IF NOT EXISTS FOR ()-[r:ABOUT]-() ON (r.ns, r.entity, r.seq)
