// Finds a memory or a trail by serial, and lists them in order.
CREATE INDEX stemma_lineage_serial IF NOT EXISTS FOR (m:Lineage) ON (m.ns, m.serial)
