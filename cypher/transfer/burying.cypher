// Returns whether a purge of $ns has yet to bury one of $serials.
RETURN EXISTS {
  MATCH (p:Purge)
  WHERE p.ns = $ns AND p.gone AND any(serial IN p.serials WHERE serial IN $serials)
}
