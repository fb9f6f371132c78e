// Creates the node of $ns if the store has been migrated to $format, and returns the store's formats.
// The store's lock orders this before or after a change of format.
// migration/fence explains turns.
MATCH (s:Store {name: 'stemma'})
SET s.locks = coalesce(s.locks, 0) + 1
WITH s
CALL (s) {
  WITH s WHERE s.format = $format AND s.migrated = $format
  MERGE (n:Namespace {name: $ns})
  ON CREATE SET n.turns = false
}
RETURN s {.format, .migrated}
