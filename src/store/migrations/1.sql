-- Times are milliseconds since the Unix epoch. Flags are 0 or 1. A topic is '' where there is none.

CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    language TEXT,
    greeted BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE accounts (
    platform TEXT NOT NULL,
    account TEXT NOT NULL,
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (platform, account)
);
CREATE INDEX accounts_by_player ON accounts (player_id);

CREATE TABLE chats (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    platform TEXT NOT NULL,
    chat TEXT NOT NULL,
    private BIGINT NOT NULL,
    -- Boards are text until then, because the chat barred a picture.
    plain_until BIGINT NOT NULL DEFAULT 0,
    -- Whether it has been told how to let the bot hear everything.
    advised BIGINT NOT NULL DEFAULT 0,
    UNIQUE (platform, chat)
);

CREATE TABLE sessions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    starter BIGINT NOT NULL,
    -- The starter's.
    language TEXT,
    state TEXT NOT NULL,
    state_version BIGINT NOT NULL,
    revision BIGINT NOT NULL DEFAULT 0,
    ended BIGINT NOT NULL DEFAULT 0,
    deadline BIGINT,
    updated_at BIGINT NOT NULL
);
CREATE INDEX sessions_by_deadline ON sessions (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX sessions_by_age ON sessions (updated_at);

CREATE TABLE participants (
    session_id BIGINT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    played_at BIGINT NOT NULL,
    PRIMARY KEY (session_id, player_id)
);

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
);

-- Events already handled. A source is a platform and the bot's id there.
CREATE TABLE events (
    source TEXT NOT NULL,
    id TEXT NOT NULL,
    seen_at BIGINT NOT NULL,
    PRIMARY KEY (source, id)
);
CREATE INDEX events_by_age ON events (seen_at);
