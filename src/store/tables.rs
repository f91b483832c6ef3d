//! One session in several chats: invitations, and boards that come and go.

use super::{Commit, EventKey, Result, Store, Table, sessions::take_part, sql};
use crate::{
    Lang, PlayerId,
    clock::Millis,
    id::{BoardId, SessionId},
};

/// The page of a board whose chat has left its game.
pub(crate) const LEFT: &str = "@left";
/// The page of the post that says who joined. Its state is that player's id.
pub(crate) const JOINED: &str = "@joined";

/// A new board for a running session.
pub(crate) struct Guest {
    pub session: SessionId,
    pub room: i64,
    pub topic: String,
    pub player: PlayerId,
    pub lang: Option<Lang>,
    /// The most chats that the table holds. `None` for a seated player's private board, which takes
    /// no place and is not announced.
    pub most: Option<i64>,
}

impl Store {
    /// Stores a session's invitation, in place of any earlier one.
    pub async fn invite(&self, session: SessionId, code: &str, expires_at: Millis) -> Result<()> {
        let upsert = "INSERT INTO invites (session_id, code, expires_at) VALUES ($1, $2, $3)
            ON CONFLICT (session_id) DO UPDATE SET code = $2, expires_at = $3";
        sql!(upsert, session.0, code, expires_at).execute(self).await?;
        Ok(())
    }

    /// The running session that a code invites to, and its game.
    pub async fn invited(&self, code: &str, now: Millis) -> Result<Option<(SessionId, String)>> {
        let find = "SELECT s.id, s.game FROM invites JOIN sessions s ON s.id = session_id
            WHERE code = $1 AND expires_at > $2 AND ended = 0";
        let row = sql!(find, code, now).first(self).await?;
        row.map(|row| Ok((SessionId(row.get(0)?), row.get(1)?))).transpose()
    }

    /// How many chats are at a session's table.
    pub async fn chats_at(&self, session: SessionId) -> Result<i64> {
        let count = "SELECT COUNT(*) FROM boards WHERE session_id = $1 AND live = 1 AND slot = ''";
        sql!(count, session.0).one(self).await?.get(0)
    }

    /// Any one live board of a session.
    pub async fn anywhere(&self, session: SessionId) -> Result<Option<Table>> {
        let find = super::sessions::tables!(
            "WHERE s.id = $1 AND b.session_id = $1 AND b.live = 1 AND s.day IS NULL"
        );
        sql!(find, session.0).first(self).await?.as_ref().map(Table::of).transpose()
    }

    /// Attaches a board. A conflict means that the game has ended, the table is full or the place is taken.
    pub async fn attach(&self, event: &EventKey, guest: Guest, now: Millis) -> Result<Commit> {
        let session = guest.session.0;
        self.settle(Some(event), now, move |db| {
            // Writing to the session orders this against a move that would end it.
            let touch = "UPDATE sessions SET updated_at = $2 WHERE id = $1 AND ended = 0";
            if sql!(touch, session, now).execute_in(db)? == 0 {
                return Ok(Commit::Conflict);
            }
            if guest.most.is_some() {
                let announce = "INSERT INTO posts (board_id, page, state, state_version, ended, due_at)
                SELECT id, $2, $3, 0, 0, $4 FROM boards WHERE session_id = $1 AND live = 1 AND slot = ''";
                let told = sql!(announce, session, JOINED, guest.player.0.to_string(), now).execute_in(db)?;
                if Some(told.cast_signed()) >= guest.most {
                    return Ok(Commit::Conflict);
                }
            }
            let (owner, slot) = if guest.most.is_some() {
                (0, String::new())
            } else {
                (guest.player.0, format!("seat {session}"))
            };
            let insert =
                "INSERT INTO boards (session_id, chat_id, topic, owner, game, slot, language, due_at)
            SELECT id, $2, $3, $4, game, $5, $6, $7 FROM sessions WHERE id = $1
                ON CONFLICT DO NOTHING RETURNING id";
            let insert =
                sql!(insert, session, guest.room, guest.topic, owner, slot, guest.lang.map(Lang::tag), now);
            let Some(board) = insert.first_in(db)? else { return Ok(Commit::Conflict) };
            take_part(db, (guest.session, guest.room), guest.player, now)?;
            Ok(Commit::Done(BoardId(board.get(0)?)))
        })
        .await
    }

    /// Detaches a board. A conflict means that no other chat would be left.
    pub async fn detach(&self, event: &EventKey, table: &Table, now: Millis) -> Result<Commit> {
        let table = table.clone();
        self.settle(Some(event), now, move |db| {
            sql!("UPDATE sessions SET updated_at = $2 WHERE id = $1", table.session.0, now).execute_in(db)?;
            let leave = "UPDATE boards SET live = 0, page = $3, wanted = wanted + 1, repost = wanted + 1,
            due_at = COALESCE(due_at, $4) WHERE id = $1 AND live = 1
            AND EXISTS (SELECT 1 FROM boards WHERE session_id = $2 AND id <> $1 AND live = 1 AND slot = '')";
            if sql!(leave, table.board.0, table.session.0, LEFT, now).execute_in(db)? == 0 {
                return Ok(Commit::Conflict);
            }
            Ok(Commit::Done(table.board))
        })
        .await
    }
}
