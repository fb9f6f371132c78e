// Returns the store's properties, or no row in a new database.
MATCH (s:Store {name: 'stemma'})
RETURN properties(s)
