// Takes the lock of $ns for a transaction that is rolled back. Returns the
// clock and whether steps are left, or no row for a namespace never written to.
MATCH (n:Namespace {name: $ns})
SET n.locks = coalesce(n.locks, 0) + 1
WITH n
RETURN n.clock, EXISTS { (n)-[:OWES]->(:Step) }
