// Finds merges by the entity that stays.
CREATE INDEX stemma_assertion_merges_into IF NOT EXISTS FOR (a:Assertion) ON (a.ns, a.merges_into)
