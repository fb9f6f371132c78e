// Finds the newest assertions that give a subject meta or aliases.
CREATE INDEX stemma_assertion_describes IF NOT EXISTS FOR (a:Assertion) ON (a.ns, a.describes, a.seq)
