// Begins the checkpoint $number, if the record is still at $last with the index
// $index. Returns true if it did. The first SET takes the store's lock.
MATCH (s:Store {name: 'stemma'})
SET s.locks = coalesce(s.locks, 0) + 1
WITH s
WHERE s.index_id = $index AND coalesce(s.checkpoint_begun, 0) = $last
SET s.checkpoint_begun = $number
RETURN true
