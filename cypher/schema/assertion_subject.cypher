// Finds the assertions of an entity or a relation.
CREATE INDEX stemma_assertion_subject IF NOT EXISTS FOR (a:Assertion) ON (a.ns, a.subject)
