// Lists a memory's versions in order.
CREATE INDEX stemma_version IF NOT EXISTS FOR (v:Version) ON (v.ns, v.serial, v.version)
