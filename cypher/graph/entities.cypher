// As graph/entities_called, for those whose name or alias contains $folded while none equals it.
CALL () {
  MATCH (alias:Alias)<-[:CALLS]-()-[:ABOUT]->(e) USING INDEX SEEK alias:Alias(ns, folded)
  WHERE $folded <> '' AND alias.ns = $ns AND alias.folded > '' AND alias.folded CONTAINS $folded
  RETURN e, alias.folded AS folded
  UNION ALL
  MATCH (merged:Entity)-[:MERGED_INTO]->(e) USING INDEX SEEK merged:Entity(ns, merged_into)
  WHERE $folded <> '' AND merged.ns = $ns AND merged.merged_into IS NOT NULL AND merged.folded CONTAINS $folded
  RETURN e, merged.folded AS folded
}
WITH collect(DISTINCT e) AS partly, collect(DISTINCT CASE folded WHEN $folded THEN e END) AS wholly
CALL (partly, wholly) {
  MATCH (e:Entity) USING INDEX SEEK e:Entity(ns, serial)
  WHERE e.ns = $ns AND e.serial > $after AND ($kind = '' OR e.kind = $kind)
    AND (e.folded CONTAINS $folded OR e IN partly) AND e.folded <> $folded AND NOT e IN wholly AND e.merged_into IS NULL
  RETURN e ORDER BY e.ns, e.serial LIMIT $limit
}
RETURN e.type, e.name, e.serial
