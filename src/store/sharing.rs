//! One session in several chats: invitations, and adding and removing boards.

use super::boards::{Board, BoardKind, NewBoard};
use super::chats::{CHAT_COLUMNS, ChatRow, touched_chats};
use super::db::{Db, Result, Row, Store, sql};
use super::endings::on_ending;
use super::events::EventKey;
use super::sessions::Commit;
use crate::base::{ChatKey, MINUTE, Millis, SessionId};

/// The most chats that one session can be played from. Seated players' own boards do not count.
pub(crate) const MAX_CHATS: i64 = 8;
/// How long an invitation stands.
pub(crate) const CODE_LASTS: Millis = 30 * MINUTE;

fn chats_of(db: &mut Db, session: SessionId) -> Result<Vec<(ChatKey, ChatRow)>> {
    let find = format!(
        "SELECT c.platform, chat, chat_id, {CHAT_COLUMNS} FROM boards b JOIN chats c ON c.id = chat_id
         WHERE session_id = $1 AND has_left = 0 ORDER BY b.id"
    );
    let chat = |row: &Row| Ok((ChatKey { platform: row.get(0)?, chat: row.get(1)? }, ChatRow::of(row)?));
    sql!(find, session).all_in(db)?.iter().map(chat).collect()
}

/// Whether any chat of a session ignores an account.
pub(super) fn is_ignored(db: &mut Db, session: SessionId, platform: &str, account: &str) -> Result<bool> {
    let chats = chats_of(db, session)?;
    Ok(chats.iter().any(|(chat, row)| chat.platform == platform && row.settings.ignored.contains(account)))
}

impl Store {
    /// Stores a session's invitation, in place of any earlier one. `None` for a duplicate.
    pub async fn invite(&self, event: &EventKey, to: SessionId, code: &str) -> Result<Option<()>> {
        let upsert = "INSERT INTO invites (session_id, code, expires_at) VALUES ($1, $2, $3)
            ON CONFLICT (session_id) DO UPDATE SET code = $2, expires_at = $3";
        let upsert = sql!(upsert, to, code, self.now() + CODE_LASTS);
        self.with_event(event, |db| upsert.execute_in(db).map(drop)).await
    }

    /// The chats that are in a session, or were in it when it ended, the earliest first.
    pub async fn chats_of(&self, session: SessionId) -> Result<Vec<(ChatKey, ChatRow)>> {
        self.run(move |db| chats_of(db, session)).await
    }

    /// Whether any of those chats ignores an account.
    pub async fn is_ignored(&self, by: SessionId, platform: &'static str, account: String) -> Result<bool> {
        self.run(move |db| is_ignored(db, by, platform, &account)).await
    }

    /// The running session that a code invites to, and its game.
    pub async fn invited(&self, code: &str) -> Result<Option<(SessionId, String)>> {
        let find = "SELECT s.id, s.game FROM invites JOIN sessions s ON s.id = session_id
            WHERE code = $1 AND expires_at > $2 AND ended = 0";
        sql!(find, code, self.now()).first(self).await?.map(|row| Ok((row.get(0)?, row.get(1)?))).transpose()
    }

    /// How many chats a session is played from.
    pub async fn count_chats(&self, session: SessionId) -> Result<i64> {
        let count = "SELECT COUNT(*) FROM boards WHERE session_id = $1 AND +live = 1 AND kind = 'game'";
        sql!(count, session).one(self).await?.get(0)
    }

    /// Whether any chat has left a session.
    pub async fn was_left(&self, session: SessionId) -> Result<bool> {
        let find = "SELECT id FROM boards WHERE session_id = $1 AND has_left = 1";
        Ok(sql!(find, session).first(self).await?.is_some())
    }

    /// Adds a board to a running session, and tells its other chats unless it is a seated player's own.
    /// A conflict means that the game has ended, it has too many chats, or the board's place is taken.
    pub async fn add_board(&self, event: &EventKey, session: SessionId, board: NewBoard) -> Result<Commit> {
        let now = self.now();
        // Writing to the session orders this against a move that would end it.
        let lock = sql!("UPDATE sessions SET updated_at = $2 WHERE id = $1 AND ended = 0", session, now);
        self.commit_event(Some(event), Some(lock), move |db| {
            let announce = "INSERT INTO posts
                (board_id, platform, chat_id, page, state, state_version, ended, joined_player, due_at)
                SELECT id, platform, chat_id, '', '', 0, 0, $2, $3 FROM boards
                WHERE session_id = $1 AND +live = 1 AND kind = 'game'";
            let chats = match board.kind {
                BoardKind::Seat => Vec::new(),
                _ => touched_chats(db, sql!(announce, session, board.player, now))?,
            };
            if chats.len() as i64 >= MAX_CHATS {
                return Ok(Commit::Conflict);
            }
            Ok(board.insert(db, session, now)?.map_or(Commit::Conflict, |id| Commit::done(id, chats)))
        })
        .await
    }

    /// Takes a chat out of its session. A conflict means that no other chat would be left.
    pub async fn leave(&self, event: &EventKey, board: &Board) -> Result<Commit> {
        let lock = sql!("UPDATE sessions SET updated_at = $2 WHERE id = $1", board.session, self.now());
        let leave = "UPDATE boards SET live = 0, has_left = 1, page = '', wanted = wanted + 1, repost = wanted + 1,
            due_at = $3 WHERE id = $1 AND live = 1
            AND EXISTS (SELECT 1 FROM boards WHERE session_id = $2 AND id <> $1 AND +live = 1 AND kind = 'game')";
        let (leave, id) = (sql!(leave, board.id, board.session, self.now()), board.id);
        let ending = on_ending(board.session, Some(id), self.now());
        self.commit_event(Some(event), Some(lock), move |db| {
            db.execute_together(ending.into())?;
            Ok(if leave.execute_in(db)? == 0 { Commit::Conflict } else { Commit::done(id, Vec::new()) })
        })
        .await
    }
}
