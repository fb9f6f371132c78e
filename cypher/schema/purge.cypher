// Finds the purges of a receipt.
CREATE INDEX stemma_purge IF NOT EXISTS FOR (p:Purge) ON (p.receipt)
