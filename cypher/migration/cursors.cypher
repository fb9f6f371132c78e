// Returns the store's properties, which hold the cursors of the migration steps.
MATCH (s:Store {name: 'stemma'})
RETURN properties(s)
