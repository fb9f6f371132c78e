// Finds the bar of a fact.
CREATE INDEX stemma_bar IF NOT EXISTS FOR (b:Bar) ON (b.ns, b.key)
