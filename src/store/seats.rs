//! What is stored about a game's seated players, and each chat's memory for a game.

use super::chats::{CHAT_COLUMNS, ChatRow};
use super::db::{Query, Result, Row, Store, sql};
use super::names::name_in;
use crate::base::{ChatKey, SessionId};
use crate::{Lang, PlayerId};

/// The chat where the session `$1` was opened.
const FIRST_CHAT: &str = "(SELECT chat_id FROM boards WHERE session_id = $1 ORDER BY id LIMIT 1)";

/// A chat with a live board in which a seated player can be pinged: where they sat down, or their private chat.
pub(crate) struct Whereabouts {
    pub player: PlayerId,
    pub account: String,
    pub name: String,
    pub chat: ChatKey,
    pub topic: String,
    pub chat_row: ChatRow,
    pub lang: Option<Lang>,
    pub is_seat: bool,
}

pub(super) fn sit_down(session: SessionId, player: PlayerId) -> Query {
    sql!(
        "UPDATE participants SET seat_chat = chat_id WHERE session_id = $1 AND player_id = $2",
        session,
        player
    )
}

pub(super) fn remember(session: SessionId, game: &str, memory: String) -> Query {
    let upsert = format!(
        "INSERT INTO memories (chat_id, game, memory) SELECT id, $2, $3 FROM chats WHERE id = {FIRST_CHAT}
         ON CONFLICT (chat_id, game) DO UPDATE SET memory = $3"
    );
    sql!(upsert, session, game, memory)
}

impl Store {
    pub async fn memory(&self, chat_id: i64, game: &str) -> Result<String> {
        let find = sql!("SELECT memory FROM memories WHERE chat_id = $1 AND game = $2", chat_id, game);
        Ok(find.value(self).await?.unwrap_or_default())
    }

    /// The memory of the chat where a session was opened.
    pub async fn memory_for(&self, session: SessionId, game: &str) -> Result<String> {
        let find = format!("SELECT memory FROM memories WHERE chat_id = {FIRST_CHAT} AND game = $2");
        Ok(sql!(find, session, game).value(self).await?.unwrap_or_default())
    }

    /// The players of a session whose private chats have not been shown a board of it, each with their name and platform.
    pub async fn unreachable(&self, session: SessionId) -> Result<Vec<(PlayerId, String, String)>> {
        let find = format!(
            "SELECT p.id, {}, a.platform FROM participants t JOIN players p ON p.id = t.player_id
             JOIN accounts a ON a.player_id = p.id WHERE t.session_id = $1
             AND NOT EXISTS (SELECT 1 FROM boards b JOIN chats c ON c.id = b.chat_id WHERE b.session_id = $1
                AND b.live = 1 AND c.player_id = p.id AND b.message IS NOT NULL AND b.unreached = 0) ORDER BY p.id",
            name_in("COALESCE(t.seat_chat, t.chat_id)")
        );
        sql!(find, session)
            .all(self)
            .await?
            .iter()
            .map(|row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))
            .collect()
    }

    pub async fn whereabouts(&self, session: SessionId) -> Result<Vec<Whereabouts>> {
        let find = format!(
            "SELECT p.id AS player, a.account, {} AS name, c.platform, c.chat, b.topic, b.language, b.chat_id,
                CASE WHEN c.id = t.seat_chat THEN 1 ELSE 0 END AS is_seat, {CHAT_COLUMNS}
             FROM participants t JOIN players p ON p.id = t.player_id
             JOIN boards b ON b.session_id = t.session_id AND +b.live = 1 JOIN chats c ON c.id = b.chat_id
             JOIN accounts a ON a.player_id = p.id AND a.platform = c.platform
             WHERE t.session_id = $1 AND (c.id = t.seat_chat OR c.player_id = p.id) ORDER BY b.id, p.id",
            name_in("c.id")
        );
        let read = |row: &Row| {
            Ok(Whereabouts {
                player: row.get("player")?,
                account: row.get("account")?,
                name: row.get("name")?,
                chat: ChatKey { platform: row.get("platform")?, chat: row.get("chat")? },
                topic: row.get("topic")?,
                chat_row: ChatRow::of(row)?,
                lang: row.get::<Option<&str>>("language")?.and_then(Lang::from_tag),
                is_seat: row.get("is_seat")?,
            })
        };
        sql!(find, session).all(self).await?.iter().map(read).collect()
    }

    /// The running sessions that a player has taken part in.
    pub async fn sessions_of(&self, player: PlayerId) -> Result<Vec<SessionId>> {
        let find = "SELECT s.id FROM participants t CROSS JOIN sessions s
            WHERE t.player_id = $1 AND s.id = t.session_id AND s.ended = 0 AND s.day IS NULL";
        sql!(find, player).all(self).await?.iter().map(|row| row.get(0)).collect()
    }

    /// The players of a session who sat down in a chat.
    pub async fn seated_in(&self, session: SessionId, chat_id: i64) -> Result<Vec<PlayerId>> {
        let find = "SELECT player_id FROM participants WHERE session_id = $1 AND seat_chat = $2";
        sql!(find, session, chat_id).all(self).await?.iter().map(|row| row.get(0)).collect()
    }
}
