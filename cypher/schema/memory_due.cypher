// Finds pending marks.
CREATE INDEX stemma_memory_due IF NOT EXISTS FOR (m:Memory) ON (m.due)
