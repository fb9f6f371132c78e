// Returns the facts that derive directly from the turns $turns of $ns.
UNWIND $turns AS serial
MATCH (turn:Lineage {ns: $ns, serial: serial}) USING INDEX SEEK turn:Lineage(ns, serial)
MATCH (turn)<-[:DERIVED_FROM]-(m)
WITH DISTINCT m WHERE m.kind = 'fact'
RETURN m, {{links}}
