//! The numbered choices that each chat without buttons has been shown.

use super::db::{Db, Query, Result, Row, Store, StoreError, sql};
use crate::adapter::MessageId;
use crate::base::{ChatKey, Listed, MINUTE, Millis, Press, number_choices};

/// For this long, a reply to an unknown message may be one to the message that is being sent.
const SENDING_TAKES: Millis = MINUTE;

/// Whether the choice `x` is listed by the board of a running game.
pub(super) const IS_ON_BOARD: &str =
    "EXISTS (SELECT 1 FROM boards b WHERE b.chat_id = x.chat_id AND b.message = x.message AND +b.live = 1)";
const CHAT: &str = "(SELECT id FROM chats WHERE platform = $1 AND chat = $2)";

/// Where a message's numbers begin.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Numbering {
    /// Choices keep the numbers that they have in the chat.
    Kept,
    /// The chat's earlier choices are forgotten.
    FromOne,
}

fn read(row: &Row) -> Result<Listed> {
    let press =
        row.get::<&str>("data")?.parse().map_err(|()| StoreError::permanent("a choice is damaged"))?;
    Ok(Listed {
        number: row.get("number")?,
        label: row.get("label")?,
        press,
        listed_at: row.get("listed_at")?,
        message: row.get("message")?,
        is_withdrawn: row.get("is_withdrawn")?,
        is_on_board: row.get("is_on_board")?,
    })
}

fn choices_where(db: &mut Db, filter: Query) -> Result<Vec<Listed>> {
    let text = format!(
        "SELECT x.*, CASE WHEN {IS_ON_BOARD} THEN 1 ELSE 0 END AS is_on_board FROM choices x WHERE {}
         ORDER BY listed_at DESC, number",
        filter.text
    );
    Query { text: text.into(), ..filter }.all_in(db)?.iter().map(read).collect()
}

impl Store {
    /// Gives the buttons of a message their numbers, before it is sent. `None` if the chat is not stored.
    pub async fn number(
        &self,
        chat: &ChatKey,
        buttons: Vec<(String, Press)>,
        numbering: Numbering,
    ) -> Result<Option<Vec<u32>>> {
        let lock = "UPDATE chats SET advised = advised WHERE platform = $1 AND chat = $2 RETURNING id";
        let (lock, now) = (sql!(lock, &chat.platform, &chat.chat), self.now());
        self.transact(move |db| {
            let Some(chat_id): Option<i64> = lock.value_in(db)? else { return Ok(None) };
            if numbering == Numbering::FromOne {
                forget_choices(db, chat_id)?;
            }
            let numbers = number_choices(&buttons, &choices_where(db, sql!("chat_id = $1", chat_id))?, now);
            let upsert =
                "INSERT INTO choices AS x (chat_id, number, label, data, listed_at, is_sending, is_withdrawn)
                VALUES ($1, $2, $3, $4, $5, 1, 0) ON CONFLICT (chat_id, number) DO UPDATE
                SET label = $3, data = $4, listed_at = $5, is_sending = 1, is_withdrawn = 0,
                    message = CASE WHEN x.label = $3 AND x.is_withdrawn = 0 THEN x.message END";
            let write = |(number, (label, press)): (&u32, &(String, Press))| {
                sql!(upsert, chat_id, i64::from(*number), label.replace('\0', ""), press.to_string(), now)
            };
            db.execute_together(numbers.iter().zip(&buttons).map(write).collect())?;
            Ok(Some(numbers))
        })
        .await
    }

    /// Records the message that lists some numbers, each with its button's data. The other choices of the message
    /// that it `replaces` are withdrawn.
    pub async fn listed(
        &self,
        chat: &ChatKey,
        message: &MessageId,
        numbers: &[(u32, String)],
        replaces: Option<&MessageId>,
    ) -> Result<()> {
        let (ChatKey { platform, chat }, message) = (chat, message.as_str());
        let withdraw = format!("UPDATE choices SET is_withdrawn = 1 WHERE chat_id = {CHAT} AND message = $3");
        let withdraw = replaces.map(|old| sql!(withdraw, platform, chat, old.as_str()));
        let mut writes = Vec::new();
        for (number, data) in numbers {
            let update = format!(
                "UPDATE choices SET message = $3, is_sending = 0, is_withdrawn = 0 WHERE chat_id = {CHAT} AND number = $4"
            );
            let insert = "INSERT INTO message_choices (chat_id, message, number, data, listed_at)
                SELECT id, $3, $4, $5, $6 FROM chats WHERE platform = $1 AND chat = $2
                ON CONFLICT (chat_id, message, number) DO UPDATE SET data = $5, listed_at = $6";
            writes.push(sql!(update, platform, chat, message, i64::from(*number)));
            writes.push(sql!(insert, platform, chat, message, i64::from(*number), data, self.now()));
        }
        self.transact(|db| {
            // It changes rows that the other writes change again, so it cannot go with them.
            withdraw.map(|withdraw| withdraw.execute_in(db)).transpose()?;
            db.execute_together(writes).map(drop)
        })
        .await
    }

    /// A chat's choices, the newest first, or those of the message that is replied to.
    pub async fn choices(&self, chat_id: i64, reply_to: Option<&MessageId>) -> Result<Vec<Listed>> {
        let (reply_to, since) = (reply_to.cloned(), self.now() - SENDING_TAKES);
        self.run(move |db| {
            let Some(message) = reply_to.as_ref().map(MessageId::as_str) else {
                return choices_where(db, sql!("chat_id = $1", chat_id));
            };
            let mut found = choices_where(
                db,
                sql!("chat_id = $1 AND message = $2 AND is_sending = 0", chat_id, message),
            )?;
            // A label is kept only with the newest meaning of its number.
            let earlier = "SELECT m.number, m.data, m.message, m.listed_at, 0 AS is_on_board,
                    CASE WHEN x.data = m.data THEN x.is_withdrawn ELSE 1 END AS is_withdrawn,
                    CASE WHEN x.data = m.data THEN x.label ELSE '' END AS label
                FROM message_choices m LEFT JOIN choices x ON x.chat_id = m.chat_id AND x.number = m.number
                WHERE m.chat_id = $1 AND m.message = $2";
            for row in sql!(earlier, chat_id, message).all_in(db)? {
                let choice = read(&row)?;
                if found.iter().all(|it| it.number != choice.number) {
                    found.push(choice);
                }
            }
            if found.is_empty() {
                return choices_where(
                    db,
                    sql!("chat_id = $1 AND is_sending = 1 AND listed_at > $2", chat_id, since),
                );
            }
            Ok(found)
        })
        .await
    }
}

fn forget_choices(db: &mut Db, chat_id: i64) -> Result<()> {
    let delete = |table| sql!(format!("DELETE FROM {table} WHERE chat_id = $1"), chat_id);
    db.execute_together(["choices", "message_choices"].map(delete).into()).map(drop)
}
