// Returns the earliest job that is due by $by, in the first namespace after $after that has one.
MATCH (j:Job) USING INDEX j:Job(ns, due, turn)
WHERE j.ns > $after AND j.due <= $by AND j.turn IS NOT NULL
RETURN j ORDER BY j.ns, j.due, j.turn LIMIT 1
