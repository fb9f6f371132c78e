// Takes the store's lock for one batch of a migration, and then returns the store's properties.
MATCH (s:Store {name: 'stemma'})
SET s.locks = coalesce(s.locks, 0) + 1
RETURN properties(s)
