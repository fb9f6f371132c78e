// Returns those of the memories $serials of $ns that any of $sources stated.
UNWIND $serials AS serial
UNWIND $sources AS source
MATCH ()-[stated:STATED_BY {ns: $ns, serial: serial, source: source}]->() USING INDEX SEEK stated:STATED_BY(ns, serial, source)
RETURN DISTINCT serial
