// Returns how many entities of $ns have each type, as rows that start with
// true, and how many relations have each name.
MATCH (e:Entity) USING INDEX SEEK e:Entity(ns, serial)
WHERE e.ns = $ns AND e.serial IS NOT NULL AND e.merged_into IS NULL
RETURN true AS entities, e.type AS name, count(*) AS count
UNION ALL
MATCH ()-[r:RELATES]->() USING INDEX SEEK r:RELATES(ns, key)
WHERE r.ns = $ns AND r.key IS NOT NULL
RETURN false AS entities, r.name AS name, count(*) AS count
