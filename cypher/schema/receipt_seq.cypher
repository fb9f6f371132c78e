// Lists a namespace's receipts in order.
CREATE INDEX stemma_receipt_seq IF NOT EXISTS FOR (r:Receipt) ON (r.ns, r.seq)
