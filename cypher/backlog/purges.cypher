// Returns up to $limit purges that are due by $by, in Unix milliseconds.
MATCH (p:Purge)
WHERE p.due <= $by
RETURN p ORDER BY p.due LIMIT $limit
