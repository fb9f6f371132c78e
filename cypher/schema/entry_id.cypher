// A line of the journal is applied once.
CREATE CONSTRAINT stemma_entry_id IF NOT EXISTS FOR (e:JournalEntry) REQUIRE e.id IS UNIQUE
