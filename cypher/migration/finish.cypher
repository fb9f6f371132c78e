// Notes that every step up to $format is done, so that writes may go on.
MATCH (s:Store {name: 'stemma'})
SET s.locks = coalesce(s.locks, 0) + 1
WITH s
WHERE s.format = $format
SET s.migrated = $format
