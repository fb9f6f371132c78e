// Finds a memory by id.
CREATE CONSTRAINT stemma_memory_id IF NOT EXISTS FOR (m:Memory) REQUIRE (m.ns, m.id) IS UNIQUE
