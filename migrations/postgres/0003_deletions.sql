-- Rises after tables are deleted. A node watches this one number instead of asking after each table that it holds.
CREATE SEQUENCE deletions;
