// Returns up to $limit pending marks that are due from $from to $to, in Unix milliseconds.
MATCH (m:Memory) USING INDEX SEEK m:Memory(due)
WHERE $from <= m.due <= $to
WITH m ORDER BY m.due LIMIT $limit
RETURN m {.ns, .serial, .revision, .due, .attempts}
