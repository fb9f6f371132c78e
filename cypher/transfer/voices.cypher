// Takes $ns and $asked, each with a serial and seqs. Returns those statements of
// memories: serial, id, seq, source, and whether it states the current text.
UNWIND $asked AS asked
MATCH (m:Lineage {ns: $ns, serial: asked.serial}) USING INDEX SEEK m:Lineage(ns, serial)
WHERE m:Memory
MATCH (m)-[statement:STATED_BY]->(s)
WHERE statement.seq IN asked.seqs
RETURN m.serial, m.id, statement.seq, s.id, statement.text_id = m.text_id
