// Returns the namespaces that have steps left.
MATCH (step:Step) USING SCAN step:Step
MATCH (n:Namespace)-[:OWES]->(step)
RETURN DISTINCT n.name
