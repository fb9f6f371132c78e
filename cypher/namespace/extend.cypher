// Moves the clock of $ns on to $last. The transaction holds the lock.
MATCH (n:Namespace {name: $ns})
WHERE n.clock < $last
SET n.clock = $last
