// Finds the memories that a recent access lifts over a floor of confidence.
CREATE INDEX stemma_memory_accessed IF NOT EXISTS FOR (m:Memory) ON (m.ns, m.accessed_at)
