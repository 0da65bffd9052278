-- The key that signs push messages. The first node that needs it makes it.
CREATE TABLE push_key (
    id     BIGINT NOT NULL PRIMARY KEY CHECK (id = 1),
    secret TEXT   NOT NULL -- hex
);

-- Where the holder of a token, at a table or in a circle, is sent notifications.
CREATE TABLE subscriptions (
    token      TEXT NOT NULL, -- its hash
    endpoint   TEXT NOT NULL,
    table_code TEXT COLLATE "C" REFERENCES tables ON DELETE CASCADE,
    circle     TEXT COLLATE "C" REFERENCES circles ON DELETE CASCADE,
    saved_at   BIGINT NOT NULL,
    body       TEXT NOT NULL, -- JSON
    PRIMARY KEY (token, endpoint)
);

CREATE INDEX subscriptions_by_table ON subscriptions (table_code);
CREATE INDEX subscriptions_by_circle ON subscriptions (circle);
CREATE INDEX subscriptions_by_endpoint ON subscriptions (endpoint);

-- The latest notification of each kind. Only the node that raises `mark` sends the next.
CREATE TABLE notified (
    token    TEXT   NOT NULL,
    endpoint TEXT   NOT NULL,
    kind     TEXT   NOT NULL,
    mark     BIGINT NOT NULL, -- a turn's id, or a minute
    PRIMARY KEY (token, endpoint, kind),
    FOREIGN KEY (token, endpoint) REFERENCES subscriptions ON DELETE CASCADE
);
