//! Reading all that an event needs, in one statement.

use super::boards::{BOARD_COLUMNS, Board};
use super::chats::{CHAT_COLUMNS, ChatRow};
use super::db::{Result, Store, Value, sql};
use super::players::{PLAYER_COLUMNS, Player};
use super::sharing::is_ignored;
use crate::adapter::MessageId;
use crate::base::{Address, SessionId};

/// What to look up.
pub(crate) struct LookupKey<'a> {
    pub at: &'a Address,
    pub account: &'a str,
    /// The message that was pressed or replied to.
    pub message: Option<&'a MessageId>,
    /// The session that a button names. Its board is then the only one read, whoever owns it.
    pub session: Option<SessionId>,
}

/// What the store holds about an event's chat and sender.
#[derive(Default)]
pub(crate) struct Lookup {
    pub chat_row: Option<ChatRow>,
    /// The chat's new id, if it has moved.
    pub moved_to: Option<String>,
    /// Whether a board could not reach the chat, and has not been shown since.
    pub has_unreached: bool,
    pub player: Option<Player>,
    /// The live boards that the sender can play, with the one that they played last first.
    pub boards: Vec<Board>,
    /// The session whose board or prompt the message is, or lately was.
    pub message_of: Option<SessionId>,
    /// If the message is a prompt: the verb that it asks an argument for or, with no session, the command line.
    pub prompted_verb: Option<String>,
    /// Those sessions of `boards` that are shared with a chat that ignores the sender.
    pub ignored_in: Vec<SessionId>,
    /// Those that the sender left for another game, which has since ended, each with that game's id.
    pub left_for: Vec<(SessionId, String)>,
}

impl Store {
    /// Stores nothing.
    pub async fn look_up(&self, key: LookupKey<'_>) -> Result<Lookup> {
        let LookupKey { at, account, message, session } = key;
        let (boards, which): (_, Value) = match session {
            Some(session) => ("b.session_id = $5 AND +b.chat_id = c.id AND +b.live = 1", session.into()),
            // With a join instead, a PostgreSQL that has not analysed the table yet reads every live board.
            None => (
                "b.chat_id = (SELECT id FROM chats WHERE platform = $1 AND chat = $2) AND b.topic = $5
                    AND b.owner IN (0, COALESCE(p.id, 0)) AND b.live = 1",
                (&at.topic).into(),
            ),
        };
        let find = format!(
            "SELECT {BOARD_COLUMNS}, {CHAT_COLUMNS}, {PLAYER_COLUMNS}, r.verb, e.game AS left_for,
                (SELECT COUNT(*) FROM boards WHERE chat_id = c.id AND unreached = 1) AS unreached,
                COALESCE(r.session_id, (SELECT session_id FROM boards WHERE chat_id = c.id AND message = $4 LIMIT 1))
                    AS message_of,
                (SELECT chat FROM chats WHERE platform = $1 AND former = $2 LIMIT 1) AS moved_to
             FROM (SELECT 1) always LEFT JOIN chats c ON c.platform = $1 AND c.chat = $2
             LEFT JOIN accounts a ON a.platform = $1 AND a.account = $3 LEFT JOIN players p ON p.id = a.player_id
             LEFT JOIN nicknames n ON n.player_id = p.id AND n.chat_id = c.id
             LEFT JOIN replies r ON r.chat_id = c.id AND r.message = $4
             LEFT JOIN boards b ON {boards} AND b.kind <> 'group_daily'
             LEFT JOIN sessions s ON s.id = b.session_id
             LEFT JOIN participants t ON t.session_id = s.id AND t.player_id = p.id
             LEFT JOIN ended_games e ON e.player_id = p.id AND e.chat_id = c.id AND e.topic = b.topic
                AND e.played_at > COALESCE(t.played_at, 0) AND e.newest_session >= s.id
             ORDER BY COALESCE(t.played_at, 0) DESC, s.id DESC"
        );
        let (platform, account) = (at.chat.platform.clone(), account.to_owned());
        let find = sql!(find, &platform, &at.chat.chat, &account, message.map(MessageId::as_str), which);
        self.run(move |db| {
            let (rows, mut found) = (find.all_in(db)?, Lookup::default());
            for row in &rows {
                found.boards.extend(row.has("id").then(|| Board::of(row)).transpose()?);
                if let Some(game) = row.get("left_for")? {
                    found.left_for.push((row.get("session_id")?, game));
                }
            }
            for board in found.boards.iter().filter(|board| board.shared) {
                found
                    .ignored_in
                    .extend(is_ignored(db, board.session, &platform, &account)?.then_some(board.session));
            }
            let Some(row) = rows.first() else { return Ok(found) };
            Ok(Lookup {
                chat_row: row.has("chat_id").then(|| ChatRow::of(row)).transpose()?,
                moved_to: if row.has("chat_id") { None } else { row.get("moved_to")? },
                player: row.has("player").then(|| Player::of(row)).transpose()?,
                has_unreached: row.get("unreached")?,
                message_of: row.get("message_of")?,
                prompted_verb: row.get("verb")?,
                ..found
            })
        })
        .await
    }
}
