// Takes the $properties of a receipt.
CREATE (r:Receipt)
SET r = $properties
