-- Times are milliseconds since the Unix epoch. Flags are 0 or 1. A topic is '' where there is none.

CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    language TEXT,
    greeted BIGINT NOT NULL DEFAULT 0,
    -- Whether they have opted in to the bot-wide leaderboards.
    listed BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE accounts (
    platform TEXT NOT NULL,
    account TEXT NOT NULL,
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (platform, account)
) WITHOUT ROWID;
CREATE INDEX accounts_by_player ON accounts (player_id);

CREATE TABLE chats (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    platform TEXT NOT NULL,
    chat TEXT NOT NULL,
    -- Its id before the platform gave it this one.
    former TEXT,
    private BIGINT NOT NULL,
    -- Whose private chat it is.
    player_id BIGINT REFERENCES players ON DELETE CASCADE,
    settings TEXT NOT NULL DEFAULT '{}',
    -- Boards are text until then, because the chat barred a picture.
    plain_until BIGINT NOT NULL DEFAULT 0,
    -- Whether it has been told how to let the bot hear everything.
    advised BIGINT NOT NULL DEFAULT 0,
    UNIQUE (platform, chat)
);

CREATE INDEX chats_by_former ON chats (platform, former) WHERE former IS NOT NULL;
CREATE INDEX chats_by_player ON chats (player_id);

CREATE TABLE sessions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    starter BIGINT NOT NULL,
    state TEXT NOT NULL,
    state_version BIGINT NOT NULL,
    revision BIGINT NOT NULL DEFAULT 0,
    ended BIGINT NOT NULL DEFAULT 0,
    deadline BIGINT,
    -- The day of a daily puzzle or its gathering, counted from 1970-01-01.
    day BIGINT,
    updated_at BIGINT NOT NULL
);
CREATE INDEX sessions_by_deadline ON sessions (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX sessions_by_age ON sessions (ended, updated_at);

CREATE TABLE participants (
    session_id BIGINT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    -- Where they last played it from.
    chat_id BIGINT NOT NULL,
    played_at BIGINT NOT NULL,
    PRIMARY KEY (session_id, player_id)
) WITHOUT ROWID;
CREATE INDEX participants_by_player ON participants (player_id);

-- The message that shows a session at an address.
CREATE TABLE boards (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    session_id BIGINT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    chat_id BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    topic TEXT NOT NULL,
    -- An address has one live board for each owner (0 for the whole chat), game and slot.
    owner BIGINT NOT NULL,
    game TEXT NOT NULL,
    slot TEXT NOT NULL DEFAULT '',
    live BIGINT NOT NULL DEFAULT 1,
    -- That of whoever brought it here.
    language TEXT,
    message TEXT,
    page TEXT NOT NULL DEFAULT '',
    wanted BIGINT NOT NULL DEFAULT 1,
    shown BIGINT NOT NULL DEFAULT 0,
    -- The last value of `wanted` that asked for a new message rather than an edit.
    repost BIGINT NOT NULL DEFAULT 1,
    -- When to deliver it; NULL if it is shown or parked.
    due_at BIGINT,
    lease_until BIGINT NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX boards_live ON boards (chat_id, topic, owner, game, slot) WHERE live = 1;
CREATE INDEX boards_by_session ON boards (session_id);
CREATE INDEX boards_by_message ON boards (chat_id, message);
CREATE INDEX boards_owed ON boards (chat_id, due_at) WHERE due_at IS NOT NULL;

-- One-off messages that are owed, each with the state that it is drawn from.
CREATE TABLE posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    board_id BIGINT NOT NULL REFERENCES boards ON DELETE CASCADE,
    page TEXT NOT NULL,
    state TEXT NOT NULL,
    state_version BIGINT NOT NULL,
    ended BIGINT NOT NULL,
    due_at BIGINT NOT NULL,
    lease_until BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX posts_by_board ON posts (board_id);

-- Messages to delete: replaced boards, and notices that could not be private.
CREATE TABLE removals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    message TEXT NOT NULL,
    due_at BIGINT NOT NULL
);
CREATE INDEX removals_by_chat ON removals (chat_id, due_at);

-- Replaced boards, and prompts (which have a verb), to which a reply still counts.
CREATE TABLE replies (
    chat_id BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    message TEXT NOT NULL,
    session_id BIGINT NOT NULL,
    verb TEXT,
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (chat_id, message)
) WITHOUT ROWID;

-- Events already handled. A source is a platform and the bot's id there.
CREATE TABLE events (
    source TEXT NOT NULL,
    id TEXT NOT NULL,
    seen_at BIGINT NOT NULL,
    PRIMARY KEY (source, id)
) WITHOUT ROWID;
CREATE INDEX events_by_age ON events (seen_at);

-- One row for each player of each finished game. The next three tables are its running totals.
CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    chat_id BIGINT NOT NULL,
    -- NULL unless it was a daily puzzle.
    day BIGINT,
    -- NULL if it was neither won nor lost.
    won BIGINT,
    tries BIGINT,
    hints BIGINT NOT NULL,
    ranked BIGINT NOT NULL,
    listed BIGINT NOT NULL,
    summary TEXT NOT NULL,
    at BIGINT NOT NULL
);
CREATE UNIQUE INDEX results_by_player ON results (player_id, game, day);
CREATE INDEX results_of_the_day ON results (game, day, tries, hints, at)
    WHERE day IS NOT NULL AND listed = 1 AND ranked = 1 AND won = 1;

CREATE TABLE records (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    daily BIGINT NOT NULL,
    played BIGINT NOT NULL,
    won BIGINT NOT NULL,
    streak BIGINT NOT NULL,
    best BIGINT NOT NULL,
    last_day BIGINT NOT NULL,
    PRIMARY KEY (player_id, game, daily)
);

CREATE TABLE spreads (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    tries BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    PRIMARY KEY (player_id, game, tries)
);

CREATE TABLE standings (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    -- A chat's id, or 0 for the whole bot.
    scope BIGINT NOT NULL,
    -- A week's number, or 0 for all time.
    period BIGINT NOT NULL,
    listed BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    won_at BIGINT NOT NULL,
    PRIMARY KEY (player_id, game, scope, period)
);
CREATE INDEX standings_in_order ON standings (game, scope, period, wins DESC, won_at) WHERE listed = 1;

CREATE TABLE puzzles (
    game TEXT NOT NULL,
    day BIGINT NOT NULL,
    puzzle TEXT NOT NULL,
    PRIMARY KEY (game, day)
);

CREATE TABLE attempts (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    day BIGINT NOT NULL,
    session_id BIGINT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    PRIMARY KEY (player_id, game, day)
);
CREATE INDEX attempts_by_session ON attempts (session_id);

CREATE TABLE secrets (
    name TEXT PRIMARY KEY,
    value BIGINT NOT NULL
);

-- A space is named by a game's id, or by `/` and a plug-in's command.
CREATE TABLE spaces (
    space TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (space, key)
);

CREATE TABLE invites (
    session_id BIGINT PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
    code TEXT NOT NULL UNIQUE,
    expires_at BIGINT NOT NULL
);

-- Each rises when every node must read the config again, or the spaces.
CREATE TABLE generations (
    name TEXT PRIMARY KEY,
    value BIGINT NOT NULL
);
