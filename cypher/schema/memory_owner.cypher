// Finds one person's facts.
CREATE INDEX stemma_memory_owner IF NOT EXISTS FOR (m:Memory) ON (m.ns, m.owner)
