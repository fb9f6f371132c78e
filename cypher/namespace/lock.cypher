// Takes $ns, and leases $count clock readings above $floor. The first SET takes
// the lock, which the transaction holds until it ends; every read comes after it.
// Returns the first reading, whether steps are left, and the store's formats;
// or no row if the namespace has no node yet.
MATCH (n:Namespace {name: $ns})
SET n.locks = coalesce(n.locks, 0) + 1
WITH n
SET n.clock = CASE WHEN n.clock >= $floor THEN n.clock ELSE $floor - 1 END + $count
WITH n
OPTIONAL MATCH (s:Store {name: 'stemma'})
RETURN n.clock - $count + 1, EXISTS { (n)-[:OWES]->(:Step) }, s {.format, .migrated}
