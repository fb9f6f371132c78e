// Finds a memory's statements of a text.
CREATE INDEX stemma_statement_key IF NOT EXISTS FOR ()-[s:STATED_BY]-() ON (s.ns, s.serial, s.key)
