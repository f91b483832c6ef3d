//! What each chat is owed: boards, posts and deletions, and the leases on them.

use sqlx::{Any, Executor, Row, any::AnyRow};

use super::{
    Result, Room, Slot, Store, Stored,
    chats::{flag, language},
    sql,
};
use crate::{
    Lang,
    adapter::MessageId,
    clock::{MINUTE, Millis, SECOND},
    id::{BoardId, SessionId},
};

/// How long a delivery that has died keeps others off its work.
pub(crate) const LEASE: Millis = 15 * SECOND;
/// How long a reply to a replaced board or a prompt still counts.
const REPLIES_KEPT: Millis = 30 * MINUTE;

const READ_BOARD: &str = "SELECT session_id, s.game, state, state_version, revision, ended, language, topic, page,
    message, wanted, shown, repost, slot, day, live FROM boards b JOIN sessions s ON s.id = session_id WHERE b.id = $1";

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Owed {
    Board(BoardId),
    Post(i64),
    Removal(i64, MessageId),
}

/// All that is needed to draw a board or a post, and to put it in its place.
pub(crate) struct Showing {
    pub session: SessionId,
    pub game: String,
    pub state: Stored,
    pub revision: i64,
    pub over: bool,
    /// False once the game is over, or the chat has left it.
    pub live: bool,
    pub slot: Slot,
    pub lang: Option<Lang>,
    pub topic: String,
    pub page: String,
    /// The board's message, if it has one.
    pub message: Option<MessageId>,
    pub anew: bool,
    wanted: i64,
}

impl Showing {
    pub fn is_post(&self) -> bool {
        self.revision < 0
    }

    fn of(row: &AnyRow) -> Result<Self> {
        Ok(Self {
            session: SessionId(row.try_get("session_id")?),
            game: row.try_get("game")?,
            state: Stored::of(row)?,
            revision: row.try_get("revision")?,
            over: flag(row, "ended")?,
            live: flag(row, "live")?,
            slot: Slot::of(row)?,
            lang: language(row)?,
            topic: row.try_get("topic")?,
            page: row.try_get("page")?,
            message: row.try_get::<Option<String>, _>("message")?.map(MessageId::new),
            anew: row.try_get::<i64, _>("repost")? > row.try_get("shown")?,
            wanted: row.try_get("wanted")?,
        })
    }
}

async fn remove(
    db: impl Executor<'_, Database = Any>,
    room: &Room,
    message: &MessageId,
    at: Millis,
) -> Result<()> {
    let insert = "INSERT INTO removals (chat_id, message, due_at) VALUES ($1, $2, $3)";
    sql!(insert, room.id, message.as_str(), at).execute(db).await?;
    Ok(())
}

async fn accept_replies(
    db: impl Executor<'_, Database = Any>,
    (room, message): (&Room, &MessageId),
    (session, verb): (SessionId, Option<&str>),
    now: Millis,
) -> Result<()> {
    let insert = "INSERT INTO replies (chat_id, message, session_id, verb, expires_at)
        VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING";
    sql!(insert, room.id, message.as_str(), session.0, verb, now + REPLIES_KEPT).execute(db).await?;
    Ok(())
}

impl Store {
    /// The chats of a platform that are owed something now.
    pub async fn creditors(&self, platform: &str, now: Millis) -> Result<Vec<String>> {
        let find = "SELECT DISTINCT c.chat FROM (
                SELECT chat_id FROM boards WHERE due_at IS NOT NULL AND due_at <= $2 AND lease_until <= $2
                UNION ALL SELECT b.chat_id FROM posts p CROSS JOIN boards b
                    WHERE b.id = p.board_id AND p.due_at <= $2 AND p.lease_until <= $2
                UNION ALL SELECT chat_id FROM removals WHERE due_at <= $2
            ) owed CROSS JOIN chats c WHERE c.id = owed.chat_id AND c.platform = $1";
        let rows = sql!(find, platform, now).fetch_all(&self.read).await?;
        rows.iter().map(|row| Ok(row.try_get(0)?)).collect()
    }

    /// What a chat is owed now. Posts follow a finished board and precede a live one, which
    /// belongs at the foot of the chat.
    pub async fn owed(&self, room: &Room, now: Millis) -> Result<Vec<Owed>> {
        let find = "SELECT live * 2 AS stage, id, '' AS message, due_at FROM boards
                WHERE chat_id = $1 AND due_at IS NOT NULL AND due_at <= $2 AND lease_until <= $2
            UNION ALL SELECT 1, p.id, '', 0 FROM posts p CROSS JOIN boards b
                WHERE b.id = p.board_id AND b.chat_id = $1 AND p.due_at <= $2 AND p.lease_until <= $2
            UNION ALL SELECT 3, id, message, due_at FROM removals WHERE chat_id = $1 AND due_at <= $2
            ORDER BY stage, due_at, id LIMIT 50";
        let owed = |row: &AnyRow| {
            let id = row.try_get("id")?;
            Ok(match row.try_get::<i64, _>("stage")? {
                1 => Owed::Post(id),
                3 => Owed::Removal(id, MessageId::new(row.try_get::<&str, _>("message")?)),
                _ => Owed::Board(BoardId(id)),
            })
        };
        sql!(find, room.id, now).fetch_all(&self.read).await?.iter().map(owed).collect()
    }

    /// Leases a board and reads its newest state; `None` if someone else has it.
    pub async fn claim_board(&self, board: BoardId, now: Millis) -> Result<Option<Showing>> {
        let lease = "UPDATE boards SET lease_until = $3 WHERE id = $1 AND due_at <= $2 AND lease_until <= $2";
        self.claim(lease, READ_BOARD, board.0, now).await
    }

    /// Extends the lease on something whose delivery is taking long.
    pub async fn renew(&self, owed: &Owed, now: Millis) -> Result<()> {
        let (update, id) = match *owed {
            Owed::Board(BoardId(id)) => {
                ("UPDATE boards SET lease_until = $2 WHERE id = $1 AND lease_until > 0", id)
            }
            Owed::Post(id) => ("UPDATE posts SET lease_until = $2 WHERE id = $1 AND lease_until > 0", id),
            // Deleting a message twice does no harm, so removals have no lease.
            Owed::Removal(..) => return Ok(()),
        };
        sql!(update, id, now + LEASE).execute(&self.write).await?;
        Ok(())
    }

    /// A board's newest state, without a lease.
    pub async fn peek(&self, board: BoardId) -> Result<Option<Showing>> {
        sql!(READ_BOARD, board.0).fetch_optional(&self.read).await?.as_ref().map(Showing::of).transpose()
    }

    /// As [`claim_board`](Self::claim_board). A post's revision is one that no session has.
    pub async fn claim_post(&self, post: i64, now: Millis) -> Result<Option<Showing>> {
        let lease = "UPDATE posts SET lease_until = $3 WHERE id = $1 AND due_at <= $2 AND lease_until <= $2";
        let read = "SELECT session_id, s.game, p.state, p.state_version, -1 AS revision, p.ended, language, topic,
            p.page, NULL AS message, wanted, shown, repost, slot, day, live
            FROM posts p JOIN boards b ON b.id = board_id JOIN sessions s ON s.id = session_id WHERE p.id = $1";
        self.claim(lease, read, post, now).await
    }

    async fn claim(
        &self,
        lease: &'static str,
        read: &'static str,
        id: i64,
        now: Millis,
    ) -> Result<Option<Showing>> {
        if sql!(lease, id, now, now + LEASE).execute(&self.write).await?.rows_affected() == 0 {
            return Ok(None);
        }
        sql!(read, id).fetch_optional(&self.read).await?.as_ref().map(Showing::of).transpose()
    }

    /// Records that `message` shows a board, and owes the deletion of the message that it replaces.
    /// True if the board is owed still.
    pub async fn shown(
        &self,
        (room, board): (&Room, BoardId),
        showing: &Showing,
        message: &MessageId,
        now: Millis,
    ) -> Result<bool> {
        let update = "UPDATE boards SET shown = $2, message = $3, lease_until = 0,
            due_at = CASE WHEN wanted > $2 THEN $4 END WHERE id = $1 RETURNING wanted";
        let update = sql!(update, board.0, showing.wanted, message.as_str(), now);
        // Not `fetch_optional`, which returns before SQLite has committed.
        let rows = match showing.message.as_ref().filter(|&old| old != message) {
            None => update.fetch_all(&self.write).await?,
            Some(old) => {
                let mut tx = self.write.begin().await?;
                let rows = update.fetch_all(&mut *tx).await?;
                remove(&mut *tx, room, old, now).await?;
                accept_replies(&mut *tx, (room, old), (showing.session, None), now).await?;
                tx.commit().await.map(|()| rows)?
            }
        };
        Ok(rows.iter().any(|row| row.try_get(0).is_ok_and(|wanted: i64| wanted > showing.wanted)))
    }

    /// Gives a board back undelivered, to be tried again at `retry`, or else when it is next wanted.
    pub async fn put_off_board(
        &self,
        board: BoardId,
        showing: &Showing,
        retry: Option<Millis>,
    ) -> Result<()> {
        let update = "UPDATE boards SET lease_until = 0,
            due_at = COALESCE($3, CASE WHEN wanted > $2 THEN due_at END) WHERE id = $1";
        sql!(update, board.0, showing.wanted, retry).execute(&self.write).await?;
        Ok(())
    }

    /// Has a post tried again at `retry`, or else is done with it.
    pub async fn settle_post(&self, post: i64, retry: Option<Millis>) -> Result<()> {
        let query = match retry {
            Some(at) => sql!("UPDATE posts SET due_at = $2, lease_until = 0 WHERE id = $1", post, at),
            None => sql!("DELETE FROM posts WHERE id = $1", post),
        };
        query.execute(&self.write).await?;
        Ok(())
    }

    /// Has a deletion tried again at `retry`, or else is done with it.
    pub async fn settle_removal(&self, removal: i64, retry: Option<Millis>) -> Result<()> {
        let query = match retry {
            Some(at) => sql!("UPDATE removals SET due_at = $2 WHERE id = $1", removal, at),
            None => sql!("DELETE FROM removals WHERE id = $1", removal),
        };
        query.execute(&self.write).await?;
        Ok(())
    }

    pub async fn remove_later(&self, room: &Room, message: &MessageId, at: Millis) -> Result<()> {
        remove(&self.write, room, message, at).await
    }

    /// Records that a reply to `message` is the argument of a session's verb.
    pub async fn prompted(
        &self,
        prompt: (&Room, &MessageId),
        session: SessionId,
        verb: &str,
        now: Millis,
    ) -> Result<()> {
        accept_replies(&self.write, prompt, (session, Some(verb)), now).await
    }
}
