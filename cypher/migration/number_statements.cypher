// Takes $ns and $records, each with a serial. Gives their statements what an
// index finds them by, and takes away their lists of events.
UNWIND $records AS record
MATCH (m:Lineage {ns: $ns, serial: record.serial})-[stated:STATED_BY]->() USING INDEX SEEK m:Lineage(ns, serial)
SET stated.ns = $ns, stated.serial = record.serial
REMOVE stated.event_versions, stated.events, stated.event_times
