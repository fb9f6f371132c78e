// Returns how many memories the index has yet to write or purge in $ns, or in all namespaces if it is null.
CALL () {
  MATCH (m:Memory) USING INDEX m:Memory(due)
  WHERE m.due IS NOT NULL AND ($ns IS NULL OR m.ns = $ns)
  RETURN count(m) AS marks
}
CALL () {
  MATCH (p:Purge)
  WHERE p.gone AND ($ns IS NULL OR p.ns = $ns)
  RETURN sum(size(p.serials)) AS purges
}
RETURN marks + purges
