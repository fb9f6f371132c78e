// Finds a statement.
CREATE INDEX stemma_statement_seq IF NOT EXISTS FOR ()-[s:STATED_BY]-() ON (s.ns, s.serial, s.seq)
