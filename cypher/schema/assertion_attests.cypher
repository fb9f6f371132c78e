// Pages the assertions that hold a relation.
CREATE INDEX stemma_assertion_attests IF NOT EXISTS FOR (a:Assertion) ON (a.ns, a.attests, a.seq)
