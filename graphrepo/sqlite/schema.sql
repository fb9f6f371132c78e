-- This is format 1, and never changes. Later changes are steps in migrations.go.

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

CREATE TABLE entities (
  ns TEXT NOT NULL,
  key TEXT NOT NULL,
  id TEXT NOT NULL,
  serial INTEGER NOT NULL,
  kind TEXT NOT NULL,
  folded TEXT NOT NULL,
  type TEXT NOT NULL,
  name TEXT NOT NULL,
  PRIMARY KEY (ns, key)
) STRICT, WITHOUT ROWID;
CREATE INDEX entities_id ON entities (ns, id, folded);
CREATE INDEX entities_folded ON entities (ns, folded);
CREATE INDEX entities_serial ON entities (ns, serial);

-- source and target are the keys of entities.
CREATE TABLE relations (
  ns TEXT NOT NULL,
  key TEXT NOT NULL,
  id TEXT NOT NULL,
  serial INTEGER NOT NULL,
  source TEXT NOT NULL,
  target TEXT NOT NULL,
  kind TEXT NOT NULL,
  name TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX relations_key ON relations (ns, key);
CREATE INDEX relations_id ON relations (ns, id);
CREATE INDEX relations_source ON relations (ns, source, serial, kind, target);
CREATE INDEX relations_target ON relations (ns, target, serial, kind, source);

-- memory and statement are 0, and source and memory_id are empty, where there is none.
CREATE TABLE assertions (
  ns TEXT NOT NULL,
  seq INTEGER NOT NULL,
  subject TEXT NOT NULL,
  active INTEGER NOT NULL,
  ends TEXT, -- The keys of its entities, while it is not active and so has no holds.
  memory INTEGER NOT NULL,
  statement INTEGER NOT NULL,
  source TEXT NOT NULL,
  memory_id TEXT NOT NULL,
  at INTEGER NOT NULL, -- Unix nanoseconds
  weight REAL NOT NULL,
  entity_type TEXT NOT NULL,
  entity TEXT NOT NULL,
  rel TEXT NOT NULL,
  target_type TEXT NOT NULL,
  target TEXT NOT NULL,
  aliases TEXT,
  meta TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX assertions_seq ON assertions (ns, seq);
CREATE INDEX assertions_subject ON assertions (ns, subject, active, memory);
CREATE INDEX assertions_speaker ON assertions (ns, memory, source);
CREATE INDEX assertions_dormant ON assertions (ns) WHERE ends IS NOT NULL;

-- The entities that each active assertion holds, and the aliases that it gives.
CREATE TABLE holds (ns TEXT NOT NULL, entity TEXT NOT NULL, seq INTEGER NOT NULL, PRIMARY KEY (ns, entity, seq)) STRICT, WITHOUT ROWID;
CREATE INDEX holds_seq ON holds (ns, seq);
CREATE TABLE aliases (
  ns TEXT NOT NULL,
  folded TEXT NOT NULL,
  entity TEXT NOT NULL,
  seq INTEGER NOT NULL,
  PRIMARY KEY (ns, folded, entity, seq)
) STRICT, WITHOUT ROWID;
CREATE INDEX aliases_seq ON aliases (ns, seq);
