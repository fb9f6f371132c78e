// As source/dependents, but only from texts that no other source stated, and
// not over links that only this source named.
MATCH (s:Source {ns: $ns, id: $source}) USING INDEX SEEK s:Source(ns, id)
MATCH (s)<-[link:STATED_BY|DERIVED_FROM WHERE coalesce(link.sole, link.sole_source <> $source)]-+(m)
WITH DISTINCT m
RETURN m.serial, m.id
