// Finds the memories whose claims share a key.
CREATE INDEX stemma_memory_topic IF NOT EXISTS FOR (m:Memory) ON (m.ns, m.topic)
