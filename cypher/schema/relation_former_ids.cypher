// Finds the relations that also answer to the ids of other spellings, which format 1 kept apart.
CREATE INDEX stemma_relation_former_ids IF NOT EXISTS FOR ()-[r:RELATES]-() ON (r.ns, r.former_ids)
