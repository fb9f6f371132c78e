// Lists a conversation's jobs in order.
CREATE INDEX stemma_job_conversation IF NOT EXISTS FOR (j:Job) ON (j.ns, j.conversation, j.turn)
