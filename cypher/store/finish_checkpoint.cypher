// Finishes the checkpoint $number, if it has been begun and the index is still
// $index. The first SET takes the store's lock.
MATCH (s:Store {name: 'stemma'})
SET s.locks = coalesce(s.locks, 0) + 1
WITH s
WHERE s.index_id = $index AND coalesce(s.checkpoint_finished, 0) < $number <= s.checkpoint_begun
SET s.checkpoint_finished = $number
