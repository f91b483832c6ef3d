//! Stored messages that belong to no game, such as a plug-in's posts.

use super::chats::{CHAT_COLUMNS, ChatRow, hold_chat};
use super::db::{Query, Result, Store, sql};
use super::pending::{Pending, add_removal};
use crate::adapter::MessageId;
use crate::base::{ChatKey, Millis};

pub(crate) struct NewMessage {
    pub chat_id: i64,
    pub topic: String,
    /// One with a name replaces the plug-in's last with that name in the chat.
    pub name: Option<String>,
    /// Whether it is then posted again, rather than edited.
    pub is_anew: bool,
    pub content: String,
}

/// A message that is due, with what is needed to send it.
pub(crate) struct DueMessage {
    id: i64,
    version: i64,
    created_at: Millis,
    pub chat_row: ChatRow,
    pub topic: String,
    pub content: String,
    /// The message that it replaces.
    pub message: Option<MessageId>,
    pub is_anew: bool,
    pub failures: u32,
}

impl DueMessage {
    /// What tells this delivery from every other, and stays the same until it has been recorded.
    pub fn delivery_key(&self) -> String {
        format!("message {} {} {} {}", self.id, self.created_at, self.version, self.content)
    }
}

pub(super) fn add_message(plugin: Option<&str>, message: NewMessage, now: Millis) -> Query {
    let upsert = "INSERT INTO messages AS m (plugin, name, platform, chat_id, topic, content, created_at, changed_at, due_at)
        SELECT $1, $2, platform, id, $4, $5, $6, $6, $6 FROM chats WHERE id = $3
        ON CONFLICT (chat_id, plugin, name) DO UPDATE
        SET content = $5, version = m.version + 1, changed_at = $6, due_at = COALESCE(m.due_at, $6),
            is_anew = CASE WHEN $7 = 1 THEN 1 ELSE m.is_anew END, created_at = CASE WHEN $7 = 1 THEN $6 ELSE m.created_at END";
    sql!(upsert, plugin, message.name, message.chat_id, message.topic, message.content, now, message.is_anew)
}

impl Store {
    /// Leases a message that is due; `None` if another node has it, or has sent it.
    pub async fn claim_message(&self, id: i64) -> Result<Option<DueMessage>> {
        let lease = self.lease(&Pending::Message(id)).map(|lease| lease.followed_by(" AND due_at <= $2"));
        let find = format!(
            "SELECT m.version, m.created_at, m.topic, m.content, m.message, m.is_anew, m.failures, m.chat_id, {CHAT_COLUMNS}
            FROM messages m JOIN chats c ON c.id = m.chat_id WHERE m.id = $1 AND m.due_at IS NOT NULL"
        );
        self.run(move |db| {
            if lease.map(|lease| lease.execute_in(db)).transpose()? == Some(0) {
                return Ok(None);
            }
            let Some(row) = sql!(find, id).first_in(db)? else { return Ok(None) };
            Ok(Some(DueMessage {
                id,
                version: row.get("version")?,
                created_at: row.get("created_at")?,
                chat_row: ChatRow::of(&row)?,
                topic: row.get("topic")?,
                content: row.get("content")?,
                message: row.get::<Option<&str>>("message")?.map(MessageId::new),
                failures: row.get("failures")?,
                is_anew: row.get("is_anew")?,
            }))
        })
        .await
    }

    /// Records that a message was sent, or without an id that it was given up. True if more is now pending.
    pub async fn finish_message(
        &self,
        chat: &ChatKey,
        due: &DueMessage,
        sent: Option<&MessageId>,
    ) -> Result<bool> {
        let update = "UPDATE messages SET message = COALESCE($3, message), lease_until = 0, failures = 0,
            is_anew = CASE WHEN version > $2 THEN is_anew ELSE 0 END,
            content = CASE WHEN version > $2 THEN content ELSE '' END, due_at = CASE WHEN version > $2 THEN $4 END
            WHERE id = $1 RETURNING version - $2";
        let (chat, id, version, sent, now) = (chat.clone(), due.id, due.version, sent.cloned(), self.now());
        let replaced = due.message.clone().filter(|old| sent.as_ref().is_some_and(|new| new != old));
        self.transact(move |db| {
            let chat_id = hold_chat(db, &chat)?;
            let sent = sent.as_ref().map(MessageId::as_str).filter(|_| chat_id.is_some());
            let has_changed = sql!(update, id, version, sent, now).value_in(db)? == Some(true);
            let removal =
                chat_id.zip(replaced).map(|(chat_id, old)| add_removal(db, chat_id, old, now)).transpose()?;
            Ok(has_changed || removal.is_some())
        })
        .await
    }

    /// Ends the repeating schedules at the address of a message that the bot may not send, for its plug-in.
    pub async fn lose_chat(&self, due: &DueMessage) -> Result<()> {
        let delete = "DELETE FROM plugin_jobs WHERE (time_of_day IS NOT NULL OR gap IS NOT NULL)
            AND (chat_id, plugin, topic) IN (SELECT chat_id, plugin, topic FROM messages WHERE id = $1)";
        sql!(delete, due.id).execute(self).await.map(drop)
    }
}
