-- The review of a finished game, made when it is first asked for.
CREATE TABLE reviews (
    code TEXT   NOT NULL REFERENCES tables ON DELETE CASCADE,
    game BIGINT NOT NULL,
    body TEXT   NOT NULL, -- JSON
    PRIMARY KEY (code, game)
);
