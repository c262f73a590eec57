-- `revision` is drawn again at each change, so that what is derived from the rows can tell.
CREATE TABLE state (
  head TEXT, memories INTEGER NOT NULL, length INTEGER NOT NULL, revision INTEGER NOT NULL,
  git_index INTEGER
);
INSERT INTO state VALUES (NULL, 0, 0, random(), NULL);

-- Every file that looks like a memory. `problem` says why it is not one.
CREATE TABLE files (path TEXT PRIMARY KEY, stamp INTEGER NOT NULL, problem TEXT) WITHOUT ROWID;
CREATE INDEX problems ON files (path) WHERE problem IS NOT NULL;

CREATE TABLE memories (
  id INTEGER PRIMARY KEY,
  path TEXT NOT NULL UNIQUE,
  title TEXT NOT NULL,
  gist TEXT NOT NULL,
  type TEXT NOT NULL,
  workspace TEXT,
  confidence REAL NOT NULL,
  importance INTEGER NOT NULL,
  updated TEXT NOT NULL,
  hash TEXT NOT NULL,
  valid_until TEXT,
  superseded_by TEXT,
  task_status TEXT,
  due TEXT,
  archived INTEGER NOT NULL,
  created TEXT NOT NULL,
  valid_from TEXT NOT NULL,
  terms TEXT NOT NULL,
  cues TEXT NOT NULL,
  memory_id TEXT NOT NULL,
  -- Its claim to a place at a chat's start.
  weight INTEGER NOT NULL,
  only_when_asked INTEGER NOT NULL
);
CREATE INDEX by_hash ON memories (hash) WHERE NOT archived AND type != 'task';
CREATE INDEX by_type ON memories (type, archived);
CREATE INDEX by_workspace ON memories (workspace, weight, updated);

-- A row for each memory that says more than its claim. The text of a long one is NULL.
CREATE TABLE texts (id INTEGER PRIMARY KEY, text TEXT);

-- Tags, entities, facets and whatever else a memory is looked up by.
CREATE TABLE labels (kind TEXT, value TEXT, memory INTEGER, PRIMARY KEY (kind, value, memory)) WITHOUT ROWID;
CREATE INDEX labels_of ON labels (memory);

-- The paths that this index has seen a memory leave, with the id and the content that it had then.
CREATE TABLE vacated (path TEXT PRIMARY KEY, memory_id TEXT NOT NULL, hash TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE links (source INTEGER, rel TEXT, target TEXT, PRIMARY KEY (source, rel, target)) WITHOUT ROWID;
CREATE INDEX links_to ON links (target);

-- Only which memories hold a term. The terms arrive stemmed, with spaces between them.
CREATE VIRTUAL TABLE postings USING fts5 (terms, content = '', detail = none, columnsize = 0, tokenize = 'ascii');
INSERT INTO postings (postings, rank) VALUES ('secure-delete', 1);
CREATE TABLE vocabulary (term TEXT PRIMARY KEY, holders INTEGER NOT NULL) WITHOUT ROWID;
