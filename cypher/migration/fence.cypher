// Takes the locks of up to $limit namespaces after $after. Returns the last name, or null.
// Format 1 does not look at the format while it runs, but each of its writes
// starts by adding 1 to turns, which fails on a boolean.
MATCH (n:Namespace)
WHERE n.name > $after
WITH n ORDER BY n.name LIMIT $limit
SET n.locks = coalesce(n.locks, 0) + 1, n.turns = false
RETURN last(collect(n.name))
