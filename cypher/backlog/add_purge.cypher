// Takes the $properties of a purge.
CREATE (p:Purge)
SET p = $properties
