// Returns the id of the index that the pending marks refer to.
MATCH (s:Store {name: 'stemma'})
RETURN s.index_id
