// A namespace's node is its lock, so there must never be two.
CREATE CONSTRAINT stemma_namespace IF NOT EXISTS FOR (n:Namespace) REQUIRE n.name IS UNIQUE
