// Finds the memories with a text and metadata.
CREATE INDEX stemma_memory_fingerprint IF NOT EXISTS FOR (m:Memory) ON (m.ns, m.fingerprint)
