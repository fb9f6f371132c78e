// Finds a receipt by id.
CREATE INDEX stemma_receipt_id IF NOT EXISTS FOR (r:Receipt) ON (r.id)
