// Takes $format and $id for a new database. Returns the id that the database has.
MERGE (s:Store {name: 'stemma'})
ON CREATE SET s.format = $format, s.id = $id
RETURN s.id
