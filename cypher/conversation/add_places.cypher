// Takes $places, each the properties of one.
UNWIND $places AS place
CREATE (p:Place)
SET p = place
