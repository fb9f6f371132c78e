// Finds a source by id.
CREATE CONSTRAINT stemma_source IF NOT EXISTS FOR (s:Source) REQUIRE (s.ns, s.id) IS UNIQUE
