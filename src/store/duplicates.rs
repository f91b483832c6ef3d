//! Messages that show a board but are not recorded as it, as after a kill between a send and its record.

use super::db::{Result, Store, sql};
use super::pending::{add_removal, remember};
use crate::adapter::MessageId;
use crate::base::{ChatKey, SessionId};

impl Store {
    /// Notes that a message shows a board of a session. Its send may have yet to be recorded.
    pub async fn note_board(&self, chat: &ChatKey, message: &MessageId, session: SessionId) -> Result<()> {
        let insert = "INSERT INTO possible_duplicates (chat_id, message, session_id)
            SELECT id, $3, $4 FROM chats WHERE platform = $1 AND chat = $2 ON CONFLICT DO NOTHING";
        sql!(insert, &chat.platform, &chat.chat, message.as_str(), session).execute(self).await.map(drop)
    }

    /// Schedules the deletion of each noted message that is a duplicate. That is known only when no board of its
    /// session is due in its chat, so that every send has been recorded. True if any message still waits for that.
    pub async fn remove_duplicates(&self) -> Result<bool> {
        let chat = "chat_id = possible_duplicates.chat_id";
        let boards = format!("FROM boards WHERE session_id = possible_duplicates.session_id AND +{chat}");
        let same = format!("WHERE {chat} AND message = possible_duplicates.message");
        let decide = format!(
            "DELETE FROM possible_duplicates WHERE NOT EXISTS (SELECT 1 {boards} AND due_at IS NOT NULL)
             RETURNING chat_id, message, session_id, CASE WHEN EXISTS (SELECT 1 {boards} AND message IS NOT NULL)
                AND NOT EXISTS (SELECT 1 {boards} AND shown < wanted) AND NOT EXISTS (SELECT 1 FROM boards {same})
                AND NOT EXISTS (SELECT 1 FROM replies {same}) THEN 1 ELSE 0 END"
        );
        let (any, now) = (|| sql!("SELECT chat_id FROM possible_duplicates LIMIT 1"), self.now());
        if any().first(self).await?.is_none() {
            return Ok(false);
        }
        self.transact(move |db| {
            for row in sql!(decide).all_in(db)? {
                if row.get(3)? {
                    let (chat_id, message) = (row.get(0)?, MessageId::new(row.get::<&str>(1)?));
                    remember(chat_id, &message, Some(row.get(2)?), None, now).execute_in(db)?;
                    add_removal(db, chat_id, message, now)?;
                }
            }
            Ok(any().first_in(db)?.is_some())
        })
        .await
    }
}
