// Takes $cursor, a map of one property. The transaction holds the store's lock.
MATCH (s:Store {name: 'stemma'})
SET s += $cursor
