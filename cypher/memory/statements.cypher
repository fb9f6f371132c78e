// Takes $ns and $needs, each with a serial, keys, prefixes of keys, and sources.
// Returns the statements that they select: serial, source and properties.
UNWIND $needs AS need
CALL (need) {
  UNWIND need.keys AS key
  MATCH ()-[stated:STATED_BY {ns: $ns, serial: need.serial, key: key}]->(s) USING INDEX SEEK stated:STATED_BY(ns, serial, key)
  RETURN stated, s
  UNION
  UNWIND need.prefixes AS prefix
  MATCH ()-[stated:STATED_BY {ns: $ns, serial: need.serial}]->(s) USING INDEX SEEK stated:STATED_BY(ns, serial, key)
  WHERE stated.key STARTS WITH prefix
  RETURN stated, s
  UNION
  UNWIND need.sources AS source
  MATCH ()-[stated:STATED_BY {ns: $ns, serial: need.serial, source: source}]->(s) USING INDEX SEEK stated:STATED_BY(ns, serial, source)
  RETURN stated, s
}
RETURN need.serial, s.id, properties(stated)
