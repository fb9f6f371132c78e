// Returns the serial and id of all that $source of $ns stated, and of their
// descendants. One search from the source visits each node once; a search from
// each memory would visit a chain's end once for every link.
MATCH (s:Source {ns: $ns, id: $source}) USING INDEX SEEK s:Source(ns, id)
MATCH (s)<-[:STATED_BY|DERIVED_FROM*1..]-(m)
WITH DISTINCT m
RETURN m.serial, m.id
