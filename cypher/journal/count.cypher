// Returns the number of the journal's lines.
MATCH (e:JournalEntry)
RETURN count(e)
