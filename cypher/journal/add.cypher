// Adds a line of the journal, unless its $id is there.
MERGE (e:JournalEntry {id: $id})
ON CREATE SET e.seq = $seq, e.body = $body
