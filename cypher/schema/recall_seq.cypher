// Lists a namespace's recalls in order.
CREATE INDEX stemma_recall_seq IF NOT EXISTS FOR (r:Recall) ON (r.ns, r.seq)
