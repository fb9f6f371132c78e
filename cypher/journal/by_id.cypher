// Returns the journal's lines $ids, with their bodies if $whole.
UNWIND $ids AS id
MATCH (e:JournalEntry {id: id}) USING INDEX SEEK e:JournalEntry(id)
RETURN e.id, e.seq, CASE WHEN $whole THEN e.body END
