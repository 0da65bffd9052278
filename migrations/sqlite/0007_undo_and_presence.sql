-- When the oldest change that an organiser can undo is to be purged; NULL if there is none.
ALTER TABLE circles ADD COLUMN purge_at BIGINT;

CREATE INDEX circles_to_purge ON circles (purge_at) WHERE purge_at IS NOT NULL;

-- Who is connected at each node to the tables of circles, so that a circle's page need not load them.
ALTER TABLE activity ADD COLUMN seated TEXT; -- JSON
