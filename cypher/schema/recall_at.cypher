// Finds the recalls that have expired.
CREATE INDEX stemma_recall_at IF NOT EXISTS FOR (r:Recall) ON (r.ns, r.at)
