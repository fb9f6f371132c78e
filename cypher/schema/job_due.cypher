// Finds the jobs that are due, a namespace at a time.
CREATE INDEX stemma_job_due IF NOT EXISTS FOR (j:Job) ON (j.ns, j.due, j.turn)
