// Takes $ns and $assertions, each a seq with properties to add. Also puts their ABOUT in its index.
UNWIND $assertions AS assertion
MATCH (a:Assertion {ns: $ns, seq: assertion.seq}) USING INDEX SEEK a:Assertion(ns, seq)
SET a += assertion.properties
WITH a
MATCH (a)-[about:ABOUT]->(e)
SET about.ns = $ns, about.entity = e.key, about.seq = a.seq
