// Returns the id and the seq of the journal's newest $limit lines.
MATCH (e:JournalEntry) USING INDEX e:JournalEntry(seq)
WHERE e.seq > 0
RETURN e.id, e.seq, null ORDER BY e.seq DESC LIMIT $limit
