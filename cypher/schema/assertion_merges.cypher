// Finds merges by the entity that they merge away.
CREATE INDEX stemma_assertion_merges IF NOT EXISTS FOR (a:Assertion) ON (a.ns, a.merges)
