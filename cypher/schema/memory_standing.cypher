// Orders the memories whose claims share a key by their rank.
CREATE INDEX stemma_memory_standing IF NOT EXISTS FOR (m:Memory) ON (m.ns, m.topic, m.standing)
