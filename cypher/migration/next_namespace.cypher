// Returns the first name of a namespace after $after, or no row.
MATCH (n:Namespace)
WHERE n.name > $after
RETURN n.name ORDER BY n.name LIMIT 1
