// Finds the place of a message by its id.
CREATE INDEX stemma_place_message IF NOT EXISTS FOR (p:Place) ON (p.ns, p.message)
