// Lists a memory's sources in order.
CREATE INDEX stemma_statement_of_memory IF NOT EXISTS FOR ()-[s:STATED_BY]-() ON (s.ns, s.serial, s.source)
