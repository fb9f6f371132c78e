// Finds a recall by id.
CREATE INDEX stemma_recall_id IF NOT EXISTS FOR (r:Recall) ON (r.ns, r.id)
