-- A table is loaded from its latest checkpoint, with the last lines of chat before it.
ALTER TABLE entries ADD COLUMN checkpoint BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE entries ADD COLUMN chat       BOOLEAN NOT NULL DEFAULT false;

CREATE INDEX entries_checkpoints ON entries (code, seq) WHERE checkpoint;
CREATE INDEX entries_chat ON entries (code, seq) WHERE chat;

-- Places from which to go back through a table's entries, so that reading a page of a long history, even one
-- without checkpoints, need not start at its head.
CREATE INDEX entries_every_128th ON entries (code, seq) WHERE seq % 128 = 0;
