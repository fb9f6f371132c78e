// Finds an alias, ignoring case and width.
CREATE CONSTRAINT stemma_alias IF NOT EXISTS FOR (a:Alias) REQUIRE (a.ns, a.folded) IS UNIQUE
