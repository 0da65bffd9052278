-- A table is loaded from its latest checkpoint, with the last lines of chat before it. The defaults let a node of
-- the previous release go on writing during a rolling upgrade.
ALTER TABLE entries
    ADD COLUMN checkpoint BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN chat       BOOLEAN NOT NULL DEFAULT false;

CREATE INDEX entries_checkpoints ON entries (code, seq) WHERE checkpoint;
CREATE INDEX entries_chat ON entries (code, seq) WHERE chat;

-- Rises after tables are deleted. A node watches this one number instead of asking after each table that it holds.
CREATE SEQUENCE deletions;
