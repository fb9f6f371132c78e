// Finds the claims that have a status, by key and value.
CREATE INDEX stemma_memory_claim IF NOT EXISTS FOR (m:Memory) ON (m.ns, m.status, m.topic, m.value_key)
