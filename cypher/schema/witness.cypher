// Finds one source or memory among those behind a subject.
CREATE CONSTRAINT stemma_witness IF NOT EXISTS FOR (w:Witness) REQUIRE (w.ns, w.subject, w.role, w.id) IS UNIQUE
