-- One row a table: what the public list and the sweep need. The truth is in `entries`.
CREATE TABLE tables (
    code       TEXT    NOT NULL PRIMARY KEY,
    summary    TEXT    NOT NULL, -- JSON
    listing    TEXT,             -- 'lobby' or 'playing' while on the public list
    started    BOOLEAN NOT NULL,
    created_at BIGINT  NOT NULL, -- milliseconds since 1970
    used_at    BIGINT  NOT NULL  -- at most an hour before the latest entry
) WITHOUT ROWID;

CREATE INDEX tables_listed ON tables (created_at, code) WHERE listing IS NOT NULL;
CREATE INDEX tables_listed_apart ON tables (listing, created_at, code) WHERE listing IS NOT NULL;
CREATE INDEX tables_by_use ON tables (started, used_at);

-- Each table's history. The key decides between two writers of the same entry.
CREATE TABLE entries (
    code TEXT   NOT NULL REFERENCES tables ON DELETE CASCADE,
    seq  BIGINT NOT NULL,
    body TEXT   NOT NULL, -- JSON
    PRIMARY KEY (code, seq)
) WITHOUT ROWID;

-- The entry that dealt each game, from which a table is loaded and a record is made.
CREATE TABLE games (
    code   TEXT   NOT NULL REFERENCES tables ON DELETE CASCADE,
    number BIGINT NOT NULL,
    seq    BIGINT NOT NULL,
    PRIMARY KEY (code, number)
) WITHOUT ROWID;

-- The servers that have lately written here.
CREATE TABLE nodes (
    id      TEXT   NOT NULL PRIMARY KEY,
    seen_at BIGINT NOT NULL
) WITHOUT ROWID;
