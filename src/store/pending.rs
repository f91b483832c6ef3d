//! What waits to be done in each chat: boards and posts to send, and messages to delete.

use super::chats::{ChatRow, hold_chat};
use super::db::{Db, Query, Result, Store, sql};
use super::events::EventKey;
use crate::adapter::MessageId;
use crate::base::{BoardId, ChatKey, MINUTE, Millis, SessionId};

/// How long a reply to a replaced board or a prompt still counts.
const REPLIES_KEPT: Millis = 30 * MINUTE;

/// The most chats of one platform that one sweep wakes.
pub(crate) const SWEEP_PAGE: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pending {
    Board(BoardId),
    Post(i64),
    /// A message that belongs to no game.
    Message(i64),
    Removal(i64),
}

impl Pending {
    /// Its table, and its id there.
    pub(super) fn row(self) -> (&'static str, i64) {
        match self {
            Self::Board(BoardId(id)) => ("boards", id),
            Self::Post(id) => ("posts", id),
            Self::Message(id) => ("messages", id),
            Self::Removal(id) => ("removals", id),
        }
    }
}

/// A message to delete.
pub(crate) struct Removal {
    pub id: i64,
    pub message: MessageId,
    pub is_in_private_chat: bool,
    pub failures: u32,
}

/// What is due in one chat.
#[derive(Default)]
pub(crate) struct PendingInChat {
    /// Boards, posts and other messages. Posts follow a finished board and precede a live one, which should be the last message.
    pub messages: Vec<Pending>,
    /// Those boards, each with how many changes it has had.
    pub versions: Vec<(BoardId, i64)>,
    /// The ids of those posts, each with its board.
    pub posts: Vec<(i64, BoardId)>,
    /// The ids of those messages that are changes to one that the chat has.
    pub edits: Vec<i64>,
    pub removals: Vec<Removal>,
}

pub(super) fn add_removal(db: &mut Db, chat_id: i64, message: MessageId, at: Millis) -> Result<Removal> {
    let insert =
        "INSERT INTO removals (platform, chat_id, message, due_at) SELECT platform, id, $2, $3 FROM chats
        WHERE id = $1 RETURNING id, (SELECT private FROM chats WHERE id = $1)";
    let row = sql!(insert, chat_id, message.as_str(), at).one_in(db)?;
    Ok(Removal { id: row.get(0)?, message, is_in_private_chat: row.get(1)?, failures: 0 })
}

/// Remembers a replaced board or a prompt, so that replies to it still count as moves.
pub(super) fn remember(
    chat: i64,
    to: &MessageId,
    of: Option<SessionId>,
    verb: Option<&str>,
    now: Millis,
) -> Query {
    let insert = "INSERT INTO replies (chat_id, message, session_id, verb, expires_at)
        VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING";
    sql!(insert, chat, to.as_str(), of.map(|it| it.0), verb, now + REPLIES_KEPT)
}

impl Store {
    /// Up to [`SWEEP_PAGE`] chats of a platform in which something is due, each with its row's id, in the order of
    /// those ids and from the one after `after`.
    pub async fn chats_with_pending(&self, platform: &str, after: i64) -> Result<Vec<(i64, String)>> {
        let parts = ["boards", "posts", "messages", "removals"].map(|table| {
let unleased = if table == "removals" { "" } else { " AND lease_until <= $3" };
format!(
                "SELECT chat_id FROM (SELECT DISTINCT chat_id FROM {table}
                 WHERE platform = $1 AND chat_id > $2 AND due_at <= $3{unleased} ORDER BY chat_id LIMIT $4) {table}"
            )
        });
        let find = format!(
            "SELECT id, chat FROM ({}) due CROSS JOIN chats
             WHERE id = chat_id ORDER BY id LIMIT $4",
            parts.join(" UNION ")
        );
        let rows = sql!(find, platform, after, self.now(), SWEEP_PAGE as i64).all(self).await?;
        rows.iter().map(|row| Ok((row.get(0)?, row.get(1)?))).collect()
    }

    pub async fn pending_in(&self, chat: &ChatKey) -> Result<PendingInChat> {
        let due = "platform = $1 AND chat_id = (SELECT id FROM chat) AND due_at <= $3";
        let find = format!(
            "WITH chat AS (SELECT id, private FROM chats WHERE platform = $1 AND chat = $2)
             SELECT live * 3 AS stage, id, '' AS message, due_at, failures, 0 AS private, id AS board_id, wanted
                FROM boards
                WHERE {due} AND lease_until <= $3
             UNION ALL SELECT * FROM (SELECT 1, id, '', 0 AS due_at, failures, 0 AS private, board_id, 0 AS wanted
                FROM posts
                WHERE {due} AND lease_until <= $3 ORDER BY id LIMIT 20) posts
             UNION ALL SELECT * FROM (SELECT 2, id, CASE WHEN is_anew = 0 THEN COALESCE(message, '') ELSE '' END,
                0 AS due_at, failures, 0 AS private, 0 AS board_id, 0 AS wanted
                FROM messages WHERE {due} AND lease_until <= $3 ORDER BY id LIMIT 20) messages
            UNION ALL SELECT 4, id, message, due_at, failures, (SELECT private FROM chat), 0, 0 FROM removals
                WHERE {due}
             ORDER BY stage, due_at, id LIMIT 50"
        );
        let mut found = PendingInChat::default();
        for row in sql!(find, &chat.platform, &chat.chat, self.now()).all(self).await? {
            let (id, message) = (row.get("id")?, MessageId::new(row.get::<&str>("message")?));
            let (is_in_private_chat, failures) = (row.get("private")?, row.get("failures")?);
            match row.get::<i64>("stage")? {
                1 => {
                    found.messages.push(Pending::Post(id));
                    found.posts.push((id, row.get("board_id")?));
                }
                2 => {
                    found.messages.push(Pending::Message(id));
                    found.edits.extend((!message.as_str().is_empty()).then_some(id));
                }
                4 => found.removals.push(Removal { id, message, is_in_private_chat, failures }),
                _ => {
                    found.messages.push(Pending::Board(BoardId(id)));
                    found.versions.push((BoardId(id), row.get("wanted")?));
                }
            }
        }
        Ok(found)
    }

    /// Makes the suspended boards of a chat due again, and says whether there were any. `None` for a duplicate.
    pub async fn resume_boards(&self, event: &EventKey, chat_row: &ChatRow) -> Result<Option<bool>> {
        let update = "UPDATE boards SET due_at = $2 WHERE chat_id = $1 AND shown < wanted AND due_at IS NULL";
        let update = sql!(update, chat_row.id, self.now());
        self.with_event(event, |db| Ok(update.execute_in(db)? > 0)).await
    }

    /// Whether a board of a session has been failing, for fewer than `limit` attempts.
    pub async fn is_failing(&self, session: SessionId, limit: u32) -> Result<bool> {
        let find = "SELECT id FROM boards WHERE session_id = $1 AND due_at IS NOT NULL AND failures BETWEEN 1 AND $2";
        Ok(sql!(find, session, i64::from(limit)).first(self).await?.is_some())
    }

    /// Sets how long to wait before the next attempt, and stores how many have failed.
    pub async fn postpone(&self, pending: Pending, wait: Millis, failures: u32) -> Result<()> {
        let (table, id) = pending.row();
        let release = if matches!(pending, Pending::Removal(_)) { "" } else { ", lease_until = 0" };
        let update = format!("UPDATE {table} SET due_at = $2, failures = $3{release} WHERE id = $1");
        sql!(update, id, self.now() + wait, i64::from(failures)).execute(self).await.map(drop)
    }

    /// Removes a post or a deletion that is done, or given up.
    pub async fn finish(&self, pending: Pending) -> Result<()> {
        let (table, id) = pending.row();
        sql!(format!("DELETE FROM {table} WHERE id = $1"), id).execute(self).await.map(drop)
    }

    /// Makes all that waits due now, and ends every lease. Their times are wrong once the clock is set back.
    pub async fn bring_forward(&self) -> Result<()> {
        for update in [
            "UPDATE boards SET due_at = $1, lease_until = 0 WHERE due_at > $1",
            "UPDATE posts SET due_at = $1, lease_until = 0 WHERE due_at > $1",
            "UPDATE messages SET due_at = $1, lease_until = 0 WHERE due_at > $1",
            "UPDATE removals SET due_at = $1 WHERE due_at > $1",
        ] {
            sql!(update, self.now()).execute(self).await?;
        }
        Ok(())
    }

    /// Schedules the deletion of a message, unless its chat has moved or is not stored.
    pub async fn remove_after(&self, chat: &ChatKey, message: &MessageId, wait: Millis) -> Result<()> {
        let (chat, message, at) = (chat.clone(), message.clone(), self.now() + wait);
        self.transact(move |db| {
            hold_chat(db, &chat)?.map_or(Ok(()), |id| add_removal(db, id, message, at).map(drop))
        })
        .await
    }

    /// Makes the scheduled deletion of a message due now.
    pub async fn remove_now(&self, chat: &ChatKey, message: &MessageId) -> Result<()> {
        let update = "UPDATE removals SET due_at = $4
            WHERE chat_id = (SELECT id FROM chats WHERE platform = $1 AND chat = $2) AND message = $3";
        sql!(update, &chat.platform, &chat.chat, message.as_str(), self.now()).execute(self).await.map(drop)
    }

    /// Records that a reply to a message is the argument of a session's verb, or the end of a command line. With no
    /// verb, it counts as a reply to the session's board.
    pub async fn expect_reply(
        &self,
        chat: &ChatKey,
        id: &MessageId,
        of: Option<SessionId>,
        verb: Option<&str>,
    ) -> Result<()> {
        let (chat, message, verb, now) = (chat.clone(), id.clone(), verb.map(String::from), self.now());
        self.transact(move |db| {
            let Some(chat_id) = hold_chat(db, &chat)? else { return Ok(()) };
            remember(chat_id, &message, of, verb.as_deref(), now).execute_in(db).map(drop)
        })
        .await
    }
}
