// Lists a namespace's places in order.
CREATE INDEX stemma_place_seq IF NOT EXISTS FOR (p:Place) ON (p.ns, p.seq)
