-- One row a circle: its members, settings and opening tally. A change counts only if it raises `revision` by one.
CREATE TABLE circles (
    code     TEXT COLLATE "C" NOT NULL PRIMARY KEY,
    revision BIGINT NOT NULL,
    sweep_at BIGINT NOT NULL, -- it may be swept from then on, unless it has a result
    body     TEXT   NOT NULL  -- JSON
);

-- A circle's finished games. Each is written with the entry that ends it, and outlives its table.
CREATE TABLE results (
    circle     TEXT COLLATE "C" NOT NULL REFERENCES circles ON DELETE CASCADE,
    table_code TEXT COLLATE "C" NOT NULL,
    game       BIGINT NOT NULL,
    ended_at   BIGINT NOT NULL,
    number     BIGINT,          -- its place in the circle's history, from 1; given by whoever next reads the circle
    body       TEXT   NOT NULL, -- JSON
    PRIMARY KEY (circle, table_code, game)
);

CREATE UNIQUE INDEX results_in_order ON results (circle, number);

-- Sums of a circle's results up to some number. They can be deleted at any time, and are then made again.
CREATE TABLE standings (
    circle TEXT COLLATE "C" NOT NULL REFERENCES circles ON DELETE CASCADE,
    name   TEXT NOT NULL,
    body   TEXT NOT NULL, -- JSON
    PRIMARY KEY (circle, name)
);

-- When each device last had its circle's page open.
CREATE TABLE visits (
    circle  TEXT COLLATE "C" NOT NULL REFERENCES circles ON DELETE CASCADE,
    device  BIGINT NOT NULL,
    seen_at BIGINT NOT NULL,
    PRIMARY KEY (circle, device)
);
