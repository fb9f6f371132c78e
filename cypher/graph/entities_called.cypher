// Returns up to $limit entities of $ns after the serial $after whose folded name
// or alias is $folded. An empty $kind filters nothing.
CALL () {
  MATCH (e:Entity {ns: $ns, folded: $folded}) USING INDEX SEEK e:Entity(ns, folded)
  RETURN coalesce(head([(e)-[:MERGED_INTO]->(into) | into]), e) AS e
  UNION
  MATCH (alias:Alias {ns: $ns, folded: $folded})<-[:CALLS]-()-[:ABOUT]->(e) USING INDEX SEEK alias:Alias(ns, folded)
  RETURN e
}
WITH e WHERE e.merged_into IS NULL AND e.serial > $after AND ($kind = '' OR e.kind = $kind)
RETURN e.type, e.name, e.serial ORDER BY e.serial LIMIT $limit
