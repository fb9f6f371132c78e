// There is one :Store node, which holds the format version.
CREATE CONSTRAINT stemma_store IF NOT EXISTS FOR (s:Store) REQUIRE s.name IS UNIQUE
