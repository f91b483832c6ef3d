-- What is pending can be found for one platform or one chat, without reading the others'.
-- `failures` counts the failed attempts to deliver it.
ALTER TABLE boards ADD COLUMN platform TEXT NOT NULL DEFAULT '';
ALTER TABLE boards ADD COLUMN failures BIGINT NOT NULL DEFAULT 0;
UPDATE boards SET platform = (SELECT platform FROM chats WHERE id = chat_id);
CREATE INDEX boards_pending ON boards (platform, chat_id, due_at) WHERE due_at IS NOT NULL;

ALTER TABLE posts ADD COLUMN platform TEXT NOT NULL DEFAULT '';
ALTER TABLE posts ADD COLUMN chat_id BIGINT NOT NULL DEFAULT 0;
ALTER TABLE posts ADD COLUMN failures BIGINT NOT NULL DEFAULT 0;
UPDATE posts SET (platform, chat_id) = (SELECT platform, chat_id FROM boards WHERE id = board_id);
CREATE INDEX posts_pending ON posts (platform, chat_id, due_at);

ALTER TABLE removals ADD COLUMN platform TEXT NOT NULL DEFAULT '';
ALTER TABLE removals ADD COLUMN failures BIGINT NOT NULL DEFAULT 0;
UPDATE removals SET platform = (SELECT platform FROM chats WHERE id = chat_id);
CREATE INDEX removals_pending ON removals (platform, chat_id, due_at);

-- Daily puzzles all run out at midnight, so their deadlines are kept apart from the others.
DROP INDEX sessions_by_deadline;
CREATE INDEX ordinary_deadlines ON sessions (deadline, id) WHERE deadline IS NOT NULL AND day IS NULL;
CREATE INDEX daily_deadlines ON sessions (deadline, id) WHERE deadline IS NOT NULL AND day IS NOT NULL;
-- Format 1 erased the deadline of a daily puzzle that ran out while its game was switched off.
UPDATE sessions SET deadline = updated_at WHERE ended = 0 AND day IS NOT NULL AND deadline IS NULL
    AND id IN (SELECT session_id FROM attempts);

-- The name that one chat knows a player by, where it is not the name of their account.
CREATE TABLE nicknames (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    chat_id BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    nickname TEXT NOT NULL,
    PRIMARY KEY (player_id, chat_id)
) WITHOUT ROWID;
CREATE INDEX nicknames_by_chat ON nicknames (chat_id);

-- The accounts that were erased after they had a day's puzzle. A row lasts until that day is over.
CREATE TABLE erased_attempts (
    day BIGINT NOT NULL,
    game TEXT NOT NULL,
    account_hash TEXT NOT NULL,
    PRIMARY KEY (day, game, account_hash)
) WITHOUT ROWID;

-- For pruning.
CREATE INDEX results_by_age ON results (at);

-- A board's kind is 'game', 'daily', 'group_daily' or 'seat'. The two daily kinds have a day, and a group's
-- has the random code of the link to its puzzle. `has_left` is 1 once the chat has left the session.
ALTER TABLE boards ADD COLUMN kind TEXT NOT NULL DEFAULT 'game';
ALTER TABLE boards ADD COLUMN day BIGINT;
ALTER TABLE boards ADD COLUMN code TEXT;
ALTER TABLE boards ADD COLUMN has_left BIGINT NOT NULL DEFAULT 0;
UPDATE boards SET kind = 'seat' WHERE slot LIKE 'seat %';
UPDATE boards SET kind = 'daily', day = (SELECT day FROM sessions WHERE id = session_id) WHERE slot LIKE 'daily %';
UPDATE boards SET kind = 'group_daily', (day, code) = (SELECT day, state FROM sessions WHERE id = session_id)
    WHERE slot LIKE 'gathering %';
UPDATE sessions SET state = '' WHERE id IN (SELECT session_id FROM boards WHERE kind = 'group_daily');
UPDATE boards SET has_left = 1, page = '' WHERE live = 0 AND page = '@left';
DROP INDEX boards_live;
ALTER TABLE boards DROP COLUMN slot;
CREATE UNIQUE INDEX boards_live ON boards
    (chat_id, topic, owner, game, kind, COALESCE(day, CASE WHEN kind = 'seat' THEN session_id ELSE 0 END))
    WHERE live = 1;

-- A post with a `joined_player` says that they brought another chat to the session, and has no state.
ALTER TABLE posts ADD COLUMN joined_player BIGINT;
UPDATE posts SET joined_player = CAST(state AS BIGINT), page = '', state = ''
    WHERE page = '@joined' AND state_version = 0 AND ltrim(state, '0123456789') = '';

-- The kind is 'game', 'command' or 'platform', and the owner is its id or name.
CREATE TABLE key_values (
    kind TEXT NOT NULL,
    owner TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (kind, owner, key)
);
INSERT INTO key_values SELECT 'command', substr(space, 2), key, value FROM spaces WHERE space LIKE '/%';
INSERT INTO key_values SELECT 'game', space, key, value FROM spaces WHERE space NOT LIKE '/%';
DROP TABLE spaces;

-- The last value of `wanted` that asked for the board to be near the foot of its chat.
ALTER TABLE boards ADD COLUMN to_foot BIGINT NOT NULL DEFAULT 0;

-- The command that started a session, as JSON, for "Play again".
ALTER TABLE sessions ADD COLUMN start_call TEXT;
-- Whether a later session has brought this one's chats along.
ALTER TABLE sessions ADD COLUMN followed BIGINT NOT NULL DEFAULT 0;

-- The server that a chat is a channel of. While a server has a row, its chats follow those settings.
ALTER TABLE chats ADD COLUMN server TEXT;
CREATE INDEX chats_by_server ON chats (platform, server) WHERE server IS NOT NULL;
CREATE TABLE servers (
    platform TEXT NOT NULL,
    server TEXT NOT NULL,
    settings TEXT NOT NULL,
    PRIMARY KEY (platform, server)
);

-- The tips that each chat has been given, by their translation keys.
CREATE TABLE tips (
    chat_id BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    game TEXT NOT NULL,
    key TEXT NOT NULL,
    PRIMARY KEY (chat_id, game, key)
) WITHOUT ROWID;

-- The ended game that a player last played in a chat where others were still open. `newest_session` is the
-- newest of those others.
CREATE TABLE ended_games (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    chat_id BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    topic TEXT NOT NULL,
    game TEXT NOT NULL,
    played_at BIGINT NOT NULL,
    newest_session BIGINT NOT NULL,
    PRIMARY KEY (player_id, chat_id, topic)
) WITHOUT ROWID;
CREATE INDEX ended_games_by_chat ON ended_games (chat_id);

-- 1 for a board that is suspended because the bot could not write in its chat.
ALTER TABLE boards ADD COLUMN unreached BIGINT NOT NULL DEFAULT 0;
CREATE INDEX boards_unreached ON boards (chat_id) WHERE unreached = 1;

-- The chat where a player took their seat, to which their result belongs.
ALTER TABLE participants ADD COLUMN seat_chat BIGINT;

-- What a game has asked to remember for its next start in a chat.
CREATE TABLE memories (
    chat_id BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    game TEXT NOT NULL,
    memory TEXT NOT NULL,
    PRIMARY KEY (chat_id, game)
);

-- Places, points and teams. `placed` counts the results that had a place, and `places` is their sum. The points are
-- NULL until a result has had any.
ALTER TABLE results ADD COLUMN place BIGINT;
ALTER TABLE results ADD COLUMN points BIGINT;
ALTER TABLE results ADD COLUMN team TEXT;
ALTER TABLE records ADD COLUMN placed BIGINT NOT NULL DEFAULT 0;
ALTER TABLE records ADD COLUMN places BIGINT NOT NULL DEFAULT 0;
ALTER TABLE records ADD COLUMN points BIGINT;
ALTER TABLE records ADD COLUMN most_points BIGINT;
CREATE TABLE team_records (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    team TEXT NOT NULL,
    played BIGINT NOT NULL,
    won BIGINT NOT NULL,
    PRIMARY KEY (player_id, game, team)
);

-- The revision that a post to one seat was made at, so that its buttons count in that round.
ALTER TABLE posts ADD COLUMN revision BIGINT;

-- A game's leaderboard is 'wins' or one of its own, whose `score` is a total unless `is_best`. The span is 'all',
-- 'week' or 'month', and the period is its number. The bot-wide rows of linked accounts each hold the sum of them all.
CREATE TABLE new_standings (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    leaderboard TEXT NOT NULL,
    scope BIGINT NOT NULL,
    span TEXT NOT NULL,
    period BIGINT NOT NULL,
    listed BIGINT NOT NULL,
    score BIGINT NOT NULL,
    is_best BIGINT NOT NULL,
    scored_at BIGINT NOT NULL,
    placed BIGINT NOT NULL,
    places BIGINT NOT NULL,
    points BIGINT,
    PRIMARY KEY (player_id, game, leaderboard, scope, span, period)
);
INSERT INTO new_standings SELECT player_id, game, 'wins', scope, CASE WHEN period = 0 THEN 'all' ELSE 'week' END,
    period, listed, wins, 0, won_at, 0, 0, NULL FROM standings;
DROP TABLE standings;
ALTER TABLE new_standings RENAME TO standings;
CREATE INDEX standings_in_order ON standings
    (game, leaderboard, scope, span, period, score DESC, COALESCE(points, 0) DESC, scored_at) WHERE listed = 1;
CREATE INDEX standings_by_period ON standings (span, period) WHERE period > 0;

-- Linked players have the same `person`, which is the lowest of their ids. `handle` is the name that mentions a
-- player. `is_hidden` keeps the dailies that they play elsewhere out of their groups' results.
ALTER TABLE players ADD COLUMN person BIGINT;
ALTER TABLE players ADD COLUMN handle TEXT;
ALTER TABLE players ADD COLUMN is_hidden BIGINT NOT NULL DEFAULT 0;
CREATE INDEX players_by_person ON players (person) WHERE person IS NOT NULL;
-- The claimant has sent the code, and waits for its owner to confirm.
CREATE TABLE link_codes (
    player_id BIGINT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    code TEXT NOT NULL UNIQUE,
    expires_at BIGINT NOT NULL,
    claimant BIGINT REFERENCES players ON DELETE CASCADE
);
-- A copy is the daily result of a linked account, and adds to no total.
ALTER TABLE results ADD COLUMN session_id BIGINT;
ALTER TABLE results ADD COLUMN is_copy BIGINT NOT NULL DEFAULT 0;

-- Who has used the bot in each chat. `played_at` is NULL for someone who has only used a plug-in there.
CREATE TABLE members (
    chat_id BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    played_at BIGINT,
    PRIMARY KEY (chat_id, player_id)
) WITHOUT ROWID;
CREATE INDEX members_by_player ON members (player_id);
INSERT INTO members SELECT t.chat_id, t.player_id, MAX(t.played_at) FROM participants t
    JOIN chats c ON c.id = t.chat_id GROUP BY t.chat_id, t.player_id;

-- The prompt of a command belongs to no session, and its verb is the command line.
ALTER TABLE replies RENAME COLUMN session_id TO old_session;
ALTER TABLE replies ADD COLUMN session_id BIGINT;
UPDATE replies SET session_id = old_session;
ALTER TABLE replies DROP COLUMN old_session;

-- A row is locked while a call of its plug-in is stored.
CREATE TABLE plugins (plugin TEXT PRIMARY KEY);
-- A value belongs to a chat, a player, a player in a chat, or with neither to the whole bot.
CREATE TABLE plugin_values (
    plugin TEXT NOT NULL,
    chat_id BIGINT REFERENCES chats ON DELETE CASCADE,
    player_id BIGINT REFERENCES players ON DELETE CASCADE,
    key TEXT NOT NULL,
    value TEXT NOT NULL
);
CREATE UNIQUE INDEX plugin_values_by_key ON plugin_values (plugin, COALESCE(chat_id, 0), COALESCE(player_id, 0), key);
CREATE INDEX plugin_values_by_chat ON plugin_values (chat_id, key) WHERE chat_id IS NOT NULL;
CREATE INDEX plugin_values_by_player ON plugin_values (player_id) WHERE player_id IS NOT NULL;
CREATE TABLE cooldowns (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    command TEXT NOT NULL,
    ends_at BIGINT NOT NULL,
    PRIMARY KEY (player_id, command)
) WITHOUT ROWID;

-- A call that a plug-in is owed: a schedule, which has a name, or an event, as JSON.
CREATE TABLE plugin_jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    plugin TEXT NOT NULL,
    platform TEXT NOT NULL,
    chat_id BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    topic TEXT NOT NULL,
    language TEXT,
    name TEXT,
    event TEXT,
    -- Who wrote the text of an event.
    player_id BIGINT REFERENCES players ON DELETE CASCADE,
    -- A schedule repeats this long after each midnight in the zone, or else after each gap.
    time_of_day BIGINT,
    zone TEXT,
    gap BIGINT,
    late_limit BIGINT,
    due_at BIGINT NOT NULL,
    -- When a node next looks at it. This is later than `due_at` while it is leased, and after a failure.
    wake_at BIGINT NOT NULL,
    version BIGINT NOT NULL DEFAULT 0,
    failures BIGINT NOT NULL DEFAULT 0,
    UNIQUE (chat_id, plugin, name)
);
CREATE INDEX plugin_jobs_due ON plugin_jobs (plugin, platform, wake_at, id);
CREATE INDEX plugin_jobs_by_player ON plugin_jobs (player_id) WHERE player_id IS NOT NULL;

-- A message that belongs to no game: a plug-in's, or without one the framework's. `content` is JSON until it has been
-- sent. One with a name can be changed, which raises its version and edits its `message`, or with `is_anew`
-- posts it again.
CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    plugin TEXT,
    name TEXT,
    platform TEXT NOT NULL,
    chat_id BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    topic TEXT NOT NULL,
    content TEXT NOT NULL,
    message TEXT,
    is_anew BIGINT NOT NULL DEFAULT 0,
    version BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    changed_at BIGINT NOT NULL,
    due_at BIGINT,
    lease_until BIGINT NOT NULL DEFAULT 0,
    failures BIGINT NOT NULL DEFAULT 0,
    UNIQUE (chat_id, plugin, name)
);
CREATE INDEX messages_pending ON messages (platform, chat_id, due_at) WHERE due_at IS NOT NULL;

-- When a session began, which no session of another store shares. It goes into the ids of its deliveries.
ALTER TABLE sessions ADD COLUMN started_at BIGINT NOT NULL DEFAULT 0;
-- The id of the last post that shares this one's message. It is fixed before the first attempt to send it.
ALTER TABLE posts ADD COLUMN last_merged BIGINT;
-- A hash of what a board's message shows, where that message cannot be edited.
ALTER TABLE boards ADD COLUMN look TEXT;

-- What each number means now in a chat without buttons. `data` is the button's. `is_sending` is 1 until the message
-- that lists it is known, and `is_withdrawn` is 1 once that message has been replaced by one without it.
CREATE TABLE choices (
    chat_id BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    number BIGINT NOT NULL,
    label TEXT NOT NULL,
    data TEXT NOT NULL,
    message TEXT,
    listed_at BIGINT NOT NULL,
    is_sending BIGINT NOT NULL,
    is_withdrawn BIGINT NOT NULL,
    PRIMARY KEY (chat_id, number)
);
CREATE INDEX choices_by_age ON choices (listed_at);
-- What each number meant in one message, for a reply to it.
CREATE TABLE message_choices (
    chat_id BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    message TEXT NOT NULL,
    number BIGINT NOT NULL,
    data TEXT NOT NULL,
    listed_at BIGINT NOT NULL,
    PRIMARY KEY (chat_id, message, number)
) WITHOUT ROWID;
CREATE INDEX message_choices_by_age ON message_choices (listed_at);

-- The nodes that share a platform's connection. `parts` has the numbers of those that are leased to the node, of
-- `part_count` in all, with a space between them. The times are the database server's.
CREATE TABLE nodes (
    platform TEXT NOT NULL,
    node BIGINT NOT NULL,
    part_count BIGINT NOT NULL,
    parts TEXT NOT NULL,
    is_online BIGINT NOT NULL,
    joined_at BIGINT NOT NULL,
    renewed_at BIGINT NOT NULL,
    PRIMARY KEY (platform, node)
);
-- Who last did something that a platform limits for all nodes together, such as starting a session.
CREATE TABLE turns (
    platform TEXT NOT NULL,
    name TEXT NOT NULL,
    process BIGINT NOT NULL,
    taken_at BIGINT NOT NULL,
    PRIMARY KEY (platform, name)
);
-- Messages that show a board of a session, until it is known whether they are the recorded one.
CREATE TABLE possible_duplicates (
    chat_id BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    message TEXT NOT NULL,
    session_id BIGINT NOT NULL,
    PRIMARY KEY (chat_id, message)
);
