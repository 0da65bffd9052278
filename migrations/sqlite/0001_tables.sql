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

-- Every table's history, in the order written. Keyed by (code, seq), each move would rewrite a page of its own; this
-- way all the moves of a commit share a page or two. A table's entries are found by going back from its head.
CREATE TABLE entries (
    id       INTEGER PRIMARY KEY,
    previous INTEGER,          -- the id of the same table's entry before
    code     TEXT    NOT NULL,
    seq      BIGINT  NOT NULL,
    body     TEXT    NOT NULL  -- JSON
);

-- Each table's latest entry. The rows are small and in order of creation, so the tables in play share a few pages.
CREATE TABLE heads (
    id    INTEGER PRIMARY KEY,
    code  TEXT    NOT NULL UNIQUE REFERENCES tables ON DELETE CASCADE,
    seq   BIGINT  NOT NULL DEFAULT 0,
    entry INTEGER
);

-- The entry that dealt each game, from which a table is loaded and a record is made.
CREATE TABLE games (
    code   TEXT   NOT NULL REFERENCES tables ON DELETE CASCADE,
    number BIGINT NOT NULL,
    seq    BIGINT NOT NULL,
    entry  INTEGER,
    PRIMARY KEY (code, number)
) WITHOUT ROWID;

CREATE TRIGGER table_gets_head AFTER INSERT ON tables BEGIN
    INSERT INTO heads (code) VALUES (new.code);
END;

CREATE TRIGGER entry_becomes_head AFTER INSERT ON entries BEGIN
    UPDATE heads SET seq = new.seq, entry = new.id WHERE code = new.code;
END;

CREATE TRIGGER game_begins_at_head AFTER INSERT ON games BEGIN
    UPDATE games SET entry = (SELECT entry FROM heads WHERE code = new.code)
    WHERE code = new.code AND number = new.number;
END;

CREATE TRIGGER entries_go_with_head AFTER DELETE ON heads BEGIN
    DELETE FROM entries WHERE code = old.code AND id IN (
        WITH RECURSIVE chain (id) AS (SELECT old.entry UNION SELECT previous FROM chain JOIN entries USING (id))
        SELECT id FROM chain
    );
END;

-- The servers that have lately written here.
CREATE TABLE nodes (
    id      TEXT   NOT NULL PRIMARY KEY,
    seen_at BIGINT NOT NULL
) WITHOUT ROWID;
