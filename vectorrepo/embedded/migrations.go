package embedded

import "github.com/stemma-memory/stemma/internal/sqlitedb"

// format is that of the tables and of an encoded point. What a point says is vectorrepo.Format's matter.
const format = 2

// schema is format 1, and never changes. A new file takes the steps as an old one does.
const schema = `
	CREATE TABLE settings (dimensions INTEGER NOT NULL, spec BLOB) STRICT;
	INSERT INTO settings VALUES (0, NULL);
	CREATE TABLE points (place BLOB NOT NULL UNIQUE, point BLOB NOT NULL) STRICT;
	CREATE TABLE tombstones (place BLOB PRIMARY KEY, buried INTEGER NOT NULL) STRICT, WITHOUT ROWID;
	CREATE INDEX tombstones_by_time ON tombstones (buried)`

// migrations lead from format 1 to the newest. A step that has been released is never changed, renamed or moved.
var migrations = []sqlitedb.Step{
	// Format 2.
	sqlitedb.Schema("add the checkpoint", `ALTER TABLE settings ADD COLUMN checkpoint INTEGER NOT NULL DEFAULT 0`),
}
