// Takes the $id of the index that the pending marks refer to from now on.
MATCH (s:Store {name: 'stemma'})
SET s.index_id = $id, s.checkpoint_finished = 0
