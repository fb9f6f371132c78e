// Takes $ns, and leases $count clock readings above $floor. The first SET takes
// the lock, which the transaction holds until it ends; every read comes after it.
// Returns the first reading, and whether steps are left.
MERGE (n:Namespace {name: $ns})
SET n.turns = coalesce(n.turns, 0) + 1
WITH n
SET n.clock = CASE WHEN n.clock >= $floor THEN n.clock ELSE $floor - 1 END + $count
RETURN n.clock - $count + 1, EXISTS { (n)-[:OWES]->(:Step) }
