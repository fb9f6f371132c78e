// Finds the memories of a claim key that a change at some time bears on.
CREATE INDEX stemma_memory_reach IF NOT EXISTS FOR (m:Memory) ON (m.ns, m.topic, m.reach)
