// Takes $ns and the properties of $steps.
MATCH (n:Namespace {name: $ns})
UNWIND $steps AS properties
CREATE (n)-[:OWES]->(step:Step)
SET step = properties
