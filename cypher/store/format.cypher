// Returns the format of the stored data, or no row in a new database.
MATCH (s:Store {name: 'stemma'})
RETURN s.format
