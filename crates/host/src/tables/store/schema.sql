-- Format 1. Each `record` is the JSON of a type in `sgs_room::records`.

CREATE TABLE packs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    sources TEXT NOT NULL
);

CREATE TABLE rooms (
    id TEXT PRIMARY KEY,
    -- In milliseconds since 1970, to within an hour.
    used INTEGER NOT NULL,
    summary TEXT NOT NULL,
    record TEXT NOT NULL
);

CREATE TABLE games (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    number INTEGER NOT NULL,
    packs INTEGER NOT NULL REFERENCES packs,
    record TEXT NOT NULL,
    -- Null until the game is over. Its files are due whenever these two differ.
    flags INTEGER,
    flags_archived INTEGER,
    archive TEXT,
    PRIMARY KEY (room, number)
);

CREATE TABLE moves (
    id INTEGER PRIMARY KEY,
    room TEXT NOT NULL,
    game INTEGER NOT NULL,
    record TEXT NOT NULL,
    FOREIGN KEY (room, game) REFERENCES games ON DELETE CASCADE
);

CREATE INDEX moves_of_a_game ON moves (room, game);

CREATE TABLE files (
    room TEXT NOT NULL,
    game INTEGER NOT NULL,
    name TEXT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (room, game, name),
    FOREIGN KEY (room, game) REFERENCES games ON DELETE CASCADE
);
