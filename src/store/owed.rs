//! What each chat is owed: boards, posts and deletions, and the leases on them.

use super::{
    Query, Result, Room, Row, Slot, Store, Stored,
    chats::{find_room, flag, language},
    sessions::names,
    sql,
};
use crate::{
    Lang, PlayerId,
    adapter::MessageId,
    clock::{MINUTE, Millis, SECOND},
    id::{BoardId, ChatKey, SessionId},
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
    pub names: Vec<(PlayerId, String)>,
    wanted: i64,
}

impl Showing {
    pub fn is_post(&self) -> bool {
        self.revision < 0
    }

    fn of(row: &Row) -> Result<Self> {
        Ok(Self {
            session: SessionId(row.get("session_id")?),
            game: row.get("game")?,
            state: Stored::of(row)?,
            revision: row.get("revision")?,
            over: flag(row, "ended")?,
            live: flag(row, "live")?,
            slot: Slot::of(row)?,
            lang: language(row)?,
            topic: row.get("topic")?,
            page: row.get("page")?,
            message: row.get::<Option<String>>("message")?.map(MessageId::new),
            anew: row.get::<i64>("repost")? > row.get("shown")?,
            names: Vec::new(),
            wanted: row.get("wanted")?,
        })
    }
}

fn removal(room: i64, message: &MessageId, at: Millis) -> Query {
    sql!("INSERT INTO removals (chat_id, message, due_at) VALUES ($1, $2, $3)", room, message.as_str(), at)
}

/// Has a reply to a message count for a while.
fn acceptance(
    (room, message): (i64, &MessageId),
    (session, verb): (SessionId, Option<&str>),
    now: Millis,
) -> Query {
    let insert = "INSERT INTO replies (chat_id, message, session_id, verb, expires_at)
        VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING";
    sql!(insert, room, message.as_str(), session.0, verb, now + REPLIES_KEPT)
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
        let rows = sql!(find, platform, now).all(self).await?;
        rows.iter().map(|row| row.get(0)).collect()
    }

    /// A chat, and what it is owed now. Posts follow a finished board and precede a live one, which
    /// belongs at the foot of the chat.
    pub async fn owed(&self, key: &ChatKey, now: Millis) -> Result<Option<(Room, Vec<Owed>)>> {
        let find = "SELECT live * 2 AS stage, id, '' AS message, due_at FROM boards
                WHERE chat_id = $1 AND due_at IS NOT NULL AND due_at <= $2 AND lease_until <= $2
            UNION ALL SELECT 1, p.id, '', 0 FROM posts p CROSS JOIN boards b
                WHERE b.id = p.board_id AND b.chat_id = $1 AND p.due_at <= $2 AND p.lease_until <= $2
            UNION ALL SELECT 3, id, message, due_at FROM removals WHERE chat_id = $1 AND due_at <= $2
            ORDER BY stage, due_at, id LIMIT 50";
        let owed = |row: &Row| {
            let id = row.get("id")?;
            Ok(match row.get::<i64>("stage")? {
                1 => Owed::Post(id),
                3 => Owed::Removal(id, MessageId::new(row.get::<&str>("message")?)),
                _ => Owed::Board(BoardId(id)),
            })
        };
        let key = key.clone();
        self.run(move |db| {
            let Some(room) = find_room(db, &key)? else { return Ok(None) };
            let owed = sql!(find, room.id, now).all_in(db)?.iter().map(owed).collect::<Result<_>>()?;
            Ok(Some((room, owed)))
        })
        .await
    }

    /// Leases a board and reads its newest state; `None` if someone else has it.
    pub async fn claim_board(&self, board: BoardId, now: Millis) -> Result<Option<Showing>> {
        let lease = "UPDATE boards SET lease_until = $3 WHERE id = $1 AND due_at <= $2 AND lease_until <= $2";
        self.read_showing(Some((lease, now)), READ_BOARD, board.0).await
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
        sql!(update, id, now + LEASE).execute(self).await?;
        Ok(())
    }

    /// A board's newest state, without a lease.
    pub async fn peek(&self, board: BoardId) -> Result<Option<Showing>> {
        self.read_showing(None, READ_BOARD, board.0).await
    }

    /// As [`claim_board`](Self::claim_board). A post's revision is one that no session has.
    pub async fn claim_post(&self, post: i64, now: Millis) -> Result<Option<Showing>> {
        let lease = "UPDATE posts SET lease_until = $3 WHERE id = $1 AND due_at <= $2 AND lease_until <= $2";
        let read = "SELECT session_id, s.game, p.state, p.state_version, -1 AS revision, p.ended, language, topic,
            p.page, NULL AS message, wanted, shown, repost, slot, day, live
            FROM posts p JOIN boards b ON b.id = board_id JOIN sessions s ON s.id = session_id WHERE p.id = $1";
        self.read_showing(Some((lease, now)), read, post).await
    }

    /// One node has one courier for each chat, so leases are needed only where there can be several.
    async fn read_showing(
        &self,
        lease: Option<(&'static str, Millis)>,
        read: &'static str,
        id: i64,
    ) -> Result<Option<Showing>> {
        let lease = lease.filter(|_| self.is_shared);
        self.run(move |db| {
            if let Some((lease, now)) = lease
                && sql!(lease, id, now, now + LEASE).execute_in(db)? == 0
            {
                return Ok(None);
            }
            let Some(mut showing) = sql!(read, id).first_in(db)?.as_ref().map(Showing::of).transpose()?
            else {
                return Ok(None);
            };
            showing.names = names(db, showing.session)?;
            Ok(Some(showing))
        })
        .await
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
        let (room, session, wanted) = (room.id, showing.session, showing.wanted);
        let old = showing.message.clone().filter(|old| old != message);
        self.transact(move |db| {
            let row = update.first_in(db)?;
            if let Some(old) = old {
                removal(room, &old, now).execute_in(db)?;
                acceptance((room, &old), (session, None), now).execute_in(db)?;
            }
            row.map_or(Ok(false), |row| Ok(row.get::<i64>(0)? > wanted))
        })
        .await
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
        sql!(update, board.0, showing.wanted, retry).execute(self).await?;
        Ok(())
    }

    /// Has a post tried again at `retry`, or else is done with it.
    pub async fn settle_post(&self, post: i64, retry: Option<Millis>) -> Result<()> {
        let query = match retry {
            Some(at) => sql!("UPDATE posts SET due_at = $2, lease_until = 0 WHERE id = $1", post, at),
            None => sql!("DELETE FROM posts WHERE id = $1", post),
        };
        query.execute(self).await?;
        Ok(())
    }

    /// Has a deletion tried again at `retry`, or else is done with it.
    pub async fn settle_removal(&self, removal: i64, retry: Option<Millis>) -> Result<()> {
        let query = match retry {
            Some(at) => sql!("UPDATE removals SET due_at = $2 WHERE id = $1", removal, at),
            None => sql!("DELETE FROM removals WHERE id = $1", removal),
        };
        query.execute(self).await?;
        Ok(())
    }

    pub async fn remove_later(&self, room: &Room, message: &MessageId, at: Millis) -> Result<()> {
        removal(room.id, message, at).execute(self).await.map(drop)
    }

    /// Records that a reply to `message` is the argument of a session's verb.
    pub async fn prompted(
        &self,
        (room, message): (&Room, &MessageId),
        session: SessionId,
        verb: &str,
        now: Millis,
    ) -> Result<()> {
        acceptance((room.id, message), (session, Some(verb)), now).execute(self).await.map(drop)
    }
}
