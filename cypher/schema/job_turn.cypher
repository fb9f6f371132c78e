// Finds the job of a turn.
CREATE INDEX stemma_job_turn IF NOT EXISTS FOR (j:Job) ON (j.ns, j.turn)
