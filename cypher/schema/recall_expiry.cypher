// Finds expired recalls in any namespace.
CREATE INDEX stemma_recall_expiry IF NOT EXISTS FOR (r:Recall) ON (r.at)
