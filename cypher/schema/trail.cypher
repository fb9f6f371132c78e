// Finds a namespace's trails.
CREATE INDEX stemma_trail IF NOT EXISTS FOR (t:Trail) ON (t.ns)
