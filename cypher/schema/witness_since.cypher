// Finds the newest sources or memories behind a subject.
CREATE INDEX stemma_witness_since IF NOT EXISTS FOR (w:Witness) ON (w.ns, w.subject, w.role, w.since)
