// Finds the newest lines of the journal.
CREATE INDEX stemma_entry_seq IF NOT EXISTS FOR (e:JournalEntry) ON (e.seq)
