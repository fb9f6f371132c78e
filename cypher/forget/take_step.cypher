// Deletes the first step of $ns, and returns its properties.
MATCH (:Namespace {name: $ns})-[:OWES]->(step:Step)
WITH step ORDER BY step.seq LIMIT 1
WITH step, properties(step) AS properties
DETACH DELETE step
RETURN properties
