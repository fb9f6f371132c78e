// Lists a source's memories in order.
CREATE INDEX stemma_statement_of_source IF NOT EXISTS FOR ()-[s:STATED_BY]-() ON (s.ns, s.source, s.serial)
