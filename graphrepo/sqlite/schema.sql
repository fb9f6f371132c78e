CREATE TABLE store (id TEXT NOT NULL, index_id TEXT NOT NULL) STRICT;
INSERT INTO store VALUES (lower(hex(randomblob(16))), '');

CREATE TABLE namespaces (name TEXT PRIMARY KEY, clock INTEGER NOT NULL) STRICT, WITHOUT ROWID;

-- A trail has ns and serial only. The wide columns come last, so that a scan
-- for the narrow ones does not read past them.
CREATE TABLE memories (
  ns TEXT NOT NULL,
  serial INTEGER NOT NULL,
  id TEXT,
  fingerprint TEXT,
  topic TEXT,
  status TEXT,
  stale_since INTEGER,
  accessed_at INTEGER, -- Unix nanoseconds
  revision INTEGER,
  due INTEGER,         -- Unix milliseconds; the pending mark
  attempts INTEGER,
  belief TEXT,
  rank TEXT,
  claim TEXT,
  tag_keys TEXT,
  details TEXT,
  text TEXT,
  amendments TEXT
) STRICT;
CREATE UNIQUE INDEX memories_serial ON memories (ns, serial);
CREATE UNIQUE INDEX memories_id ON memories (ns, id);
CREATE INDEX memories_fingerprint ON memories (ns, fingerprint);
CREATE INDEX memories_topic ON memories (ns, topic) WHERE topic IS NOT NULL;
CREATE INDEX memories_due ON memories (due) WHERE due IS NOT NULL;

CREATE TABLE statements (
  ns TEXT NOT NULL,
  serial INTEGER NOT NULL,
  seq INTEGER NOT NULL,
  source TEXT NOT NULL,
  sole INTEGER NOT NULL,
  live INTEGER NOT NULL, -- 0 on a trail
  body TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX statements_memory ON statements (ns, serial, seq);
CREATE INDEX statements_source ON statements (ns, source, serial, live, sole);

-- tie is 0 where child derives from parent, and 1 where it supersedes it.
CREATE TABLE links (
  ns TEXT NOT NULL,
  child INTEGER NOT NULL,
  tie INTEGER NOT NULL,
  parent INTEGER NOT NULL,
  position INTEGER NOT NULL,
  sole_source TEXT NOT NULL,
  PRIMARY KEY (ns, child, tie, parent)
) STRICT, WITHOUT ROWID;
CREATE INDEX links_parent ON links (ns, parent, tie, child, sole_source);

CREATE TABLE revoked (ns TEXT NOT NULL, source TEXT NOT NULL, PRIMARY KEY (ns, source)) STRICT, WITHOUT ROWID;

CREATE TABLE receipts (
  ns TEXT NOT NULL,
  seq INTEGER NOT NULL,
  id TEXT NOT NULL UNIQUE,
  at INTEGER NOT NULL, -- Unix nanoseconds
  deleted INTEGER NOT NULL,
  weakened INTEGER NOT NULL,
  entities INTEGER NOT NULL,
  relations INTEGER NOT NULL,
  PRIMARY KEY (ns, seq)
) STRICT, WITHOUT ROWID;

CREATE TABLE steps (
  ns TEXT NOT NULL,
  seq INTEGER NOT NULL,
  receipt TEXT NOT NULL,
  kind TEXT NOT NULL,
  source TEXT NOT NULL,
  serials TEXT NOT NULL
) STRICT;
CREATE INDEX steps_order ON steps (ns, seq);

CREATE TABLE purges (
  ns TEXT NOT NULL,
  seq INTEGER NOT NULL,
  receipt TEXT NOT NULL,
  gone INTEGER NOT NULL,
  due INTEGER NOT NULL, -- Unix milliseconds
  attempts INTEGER NOT NULL,
  serials TEXT NOT NULL
) STRICT;
CREATE INDEX purges_receipt ON purges (receipt, seq);
