// Finds what one speaker asserted of a subject outside any memory.
CREATE INDEX stemma_assertion_speaker IF NOT EXISTS FOR (a:Assertion) ON (a.ns, a.subject, a.speaker)
