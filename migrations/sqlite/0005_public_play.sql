-- The latest tables of Play now. The key lets one node open the next; the table itself may not be stored yet.
CREATE TABLE play_tables (
    quick     BOOLEAN NOT NULL,
    number    BIGINT  NOT NULL,
    code      TEXT NOT NULL,
    opened_at BIGINT  NOT NULL,
    PRIMARY KEY (quick, number)
);

-- Where each request to play was sent, so that a repeat finds its seat.
CREATE TABLE play_requests (
    request TEXT   NOT NULL, -- a hash of its Idempotency-Key
    code    TEXT   NOT NULL,
    sent_at BIGINT NOT NULL,
    PRIMARY KEY (request, code)
);

-- The public tables that have players at each node of a cluster.
CREATE TABLE activity (
    node TEXT NOT NULL PRIMARY KEY REFERENCES nodes ON DELETE CASCADE,
    body TEXT NOT NULL -- JSON
);

-- Names and lines of chat that wait for the operator.
CREATE TABLE reports (
    id          TEXT   NOT NULL PRIMARY KEY, -- a hash of the next four, so that a repeat adds no row
    code        TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    member      BIGINT NOT NULL,
    name        TEXT   NOT NULL,
    line        TEXT,
    reported_at BIGINT NOT NULL
);

CREATE INDEX reports_by_table ON reports (code);
