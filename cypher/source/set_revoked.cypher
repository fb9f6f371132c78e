// Blocks the source $id of $ns, or lifts the block, by $revoked. A source that is then unused goes.
MERGE (s:Source {ns: $ns, id: $id})
SET s.revoked = $revoked
WITH s
WHERE NOT $revoked AND NOT EXISTS { (s)--() }
DELETE s
