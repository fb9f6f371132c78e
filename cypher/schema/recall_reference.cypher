// Lists the recalls with a reference.
CREATE INDEX stemma_recall_reference IF NOT EXISTS FOR (r:Recall) ON (r.ns, r.reference, r.seq)
