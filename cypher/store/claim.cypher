// Takes $id for a new database, and raises the format to $format under the
// store's lock. Returns the id and the format that the database then has.
MERGE (s:Store {name: 'stemma'})
ON CREATE SET s.id = $id
SET s.locks = coalesce(s.locks, 0) + 1
WITH s
SET s.format = CASE WHEN s.format > $format THEN s.format ELSE $format END
RETURN s.id, s.format
