// Returns the folded name, type and name of each entity of $ns that has one of
// $ids, or a name or an alias that is one of $exact or starts with one of $prefixes.
// The last column is the entity that it is merged into.
CALL () {
  UNWIND $ids AS id
  MATCH (e:Entity {ns: $ns, id: id}) USING INDEX SEEK e:Entity(ns, id)
  RETURN e.folded AS folded, e
  UNION
  UNWIND $exact AS folded
  MATCH (e:Entity {ns: $ns, folded: folded}) USING INDEX SEEK e:Entity(ns, folded)
  RETURN folded, e
  UNION
  UNWIND $prefixes AS prefix
  MATCH (e:Entity) USING INDEX SEEK e:Entity(ns, folded)
  WHERE e.ns = $ns AND e.folded STARTS WITH prefix
  RETURN e.folded AS folded, e
  UNION
  UNWIND $exact AS folded
  MATCH (alias:Alias {ns: $ns, folded: folded})<-[:CALLS]-()-[:ABOUT]->(e) USING INDEX SEEK alias:Alias(ns, folded)
  RETURN folded, e
  UNION
  UNWIND $prefixes AS prefix
  MATCH (alias:Alias)<-[:CALLS]-()-[:ABOUT]->(e) USING INDEX SEEK alias:Alias(ns, folded)
  WHERE alias.ns = $ns AND alias.folded STARTS WITH prefix
  RETURN alias.folded AS folded, e
}
RETURN folded, e.type, e.name, head([(e)-[:MERGED_INTO]->(into) | [into.type, into.name]])
