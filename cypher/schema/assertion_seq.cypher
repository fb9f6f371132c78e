// Finds an assertion.
CREATE INDEX stemma_assertion_seq IF NOT EXISTS FOR (a:Assertion) ON (a.ns, a.seq)
