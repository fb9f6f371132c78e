// Finds the positions that a conversation has taken.
CREATE INDEX stemma_place_position IF NOT EXISTS FOR (p:Place) ON (p.ns, p.conversation, p.position)
