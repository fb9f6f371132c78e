// Finds the assertions of one statement of a memory.
CREATE INDEX stemma_assertion_statement IF NOT EXISTS FOR (a:Assertion) ON (a.ns, a.memory, a.statement)
