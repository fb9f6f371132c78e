// Finds the assertions of old texts, which have no ABOUT to be found by.
CREATE INDEX stemma_dormant IF NOT EXISTS FOR (a:Dormant) ON (a.ns)
