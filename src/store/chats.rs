//! Chats: their rows, their settings, and their moves to a new id.

use super::boards::UNIQUE_IN_CHAT;
use super::db::{Db, Query, Result, Row, Store, StoreError, sql};
use super::events::EventKey;
use super::names::{name_in, server_chats};
use super::settings::ChatSettings;
use crate::PlayerId;
use crate::adapter::Chat;
use crate::base::{ChatKey, Millis};

/// A chat's row.
#[derive(Clone, Debug, Default)]
pub(crate) struct ChatRow {
    pub id: i64,
    pub private: bool,
    /// Whose private chat it is.
    pub player: Option<PlayerId>,
    /// Boards are text until then, because the chat refused a picture.
    pub plain_until: Millis,
    /// Whether it has been told how to let the bot hear everything.
    pub advised: bool,
    pub server: Option<String>,
    pub settings: ChatSettings,
    /// Whether those are the settings of its whole server.
    pub follows_server: bool,
}

/// What [`ChatRow::of`] reads from the chat `c`, besides `chat_id`.
pub(super) const CHAT_COLUMNS: &str = "c.private, c.plain_until, c.advised, c.settings, c.player_id, c.server,
    (SELECT settings FROM servers v WHERE v.platform = c.platform AND v.server = c.server) AS server_settings";

impl ChatRow {
    /// The chat as an adapter names it. An empty topic is none.
    pub fn chat(&self, key: &ChatKey, topic: &str) -> Chat {
        let topic = (!topic.is_empty()).then(|| topic.to_owned());
        Chat { id: key.chat.clone(), topic, private: self.private, server: self.server.clone() }
    }

    pub(super) fn of(row: &Row) -> Result<Self> {
        let server_settings: Option<&str> = row.get("server_settings")?;
        Ok(Self {
            id: row.get("chat_id")?,
            private: row.get("private")?,
            player: row.get("player_id")?,
            plain_until: row.get("plain_until")?,
            advised: row.get("advised")?,
            server: row.get("server")?,
            settings: ChatSettings::parse(server_settings.unwrap_or(row.get("settings")?)),
            follows_server: server_settings.is_some(),
        })
    }
}

/// The condition for the server of the chat whose row's id is `$1`.
const SERVER_OF_CHAT: &str = "(platform, server) IN (SELECT platform, server FROM chats WHERE id = $1)";

/// Has the daily schedules that are not yet due at `$1` looked at, in case their chat's time zone has changed.
pub(super) const CHECK_ZONES: &str =
    "UPDATE plugin_jobs SET wake_at = $1 WHERE zone IS NOT NULL AND due_at > $1";

fn read_chat(db: &mut Db, id: i64) -> Result<ChatRow> {
    ChatRow::of(
        &sql!(format!("SELECT id AS chat_id, {CHAT_COLUMNS} FROM chats c WHERE id = $1"), id).one_in(db)?,
    )
}

/// Runs an `INSERT` or `UPDATE` of boards or posts, and returns the chat of each row that it wrote.
pub(super) fn touched_chats(db: &mut Db, write: Query) -> Result<Vec<ChatKey>> {
    let write = write.followed_by(" RETURNING platform, (SELECT chat FROM chats c WHERE c.id = chat_id)");
    write.all_in(db)?.iter().map(|row| Ok(ChatKey { platform: row.get(0)?, chat: row.get(1)? })).collect()
}

/// The row of the chat that has this id now, which keeps that id until the transaction ends. A message's id
/// means something only in the chat that it was sent to, so none may be stored without this check.
pub(super) fn hold_chat(db: &mut Db, key: &ChatKey) -> Result<Option<i64>> {
    let find = format!("SELECT id FROM chats WHERE platform = $1 AND chat = $2{}", db.for_share());
    sql!(find, &key.platform, &key.chat).value_in(db)
}

impl Store {
    /// The chat's row, made if there is none. A private chat has an `owner`, and is erased with them.
    pub async fn add_chat(&self, key: &ChatKey, owner: Option<PlayerId>) -> Result<ChatRow> {
        let upsert = "INSERT INTO chats (platform, chat, private, player_id) VALUES ($1, $2, $3, $4)
            ON CONFLICT (platform, chat) DO UPDATE SET private = chats.private RETURNING id";
        let upsert = sql!(upsert, &key.platform, &key.chat, owner.is_some(), owner.map(|it| it.0));
        self.run(|db| upsert.one_in(db)?.get(0).and_then(|id| read_chat(db, id))).await
    }

    /// Makes a private chat that has gained members a group, and drops what only its player was to see there.
    pub async fn make_group(&self, chat_id: i64) -> Result<()> {
        let writes = [
            "UPDATE chats SET private = 0, player_id = NULL WHERE id = $1",
            "DELETE FROM boards WHERE chat_id = $1 AND kind = 'seat'",
            "DELETE FROM posts WHERE chat_id = $1 AND revision IS NOT NULL",
            "DELETE FROM messages WHERE chat_id = $1",
            "DELETE FROM plugin_jobs WHERE chat_id = $1",
        ];
        self.transact(move |db| db.execute_together(writes.map(|it| sql!(it, chat_id)).into()).map(drop))
            .await
    }

    /// Records the server that a group is a channel of.
    pub async fn set_server(&self, key: &ChatKey, server: &str) -> Result<()> {
        let upsert = "INSERT INTO chats (platform, chat, private, server) VALUES ($1, $2, 0, $3)
            ON CONFLICT (platform, chat) DO UPDATE SET server = $3";
        sql!(upsert, &key.platform, &key.chat, server).execute(self).await.map(drop)
    }

    /// Changes the settings that a chat follows. Returns its new row, or `None` for a duplicate.
    pub async fn change_settings(
        &self,
        event: &EventKey,
        chat_row: &ChatRow,
        change: impl FnOnce(&mut ChatSettings) + Send + 'static,
    ) -> Result<Option<ChatRow>> {
        self.change_chat(event, chat_row, move |db, id| {
            let lock = format!("UPDATE servers SET settings = settings WHERE {SERVER_OF_CHAT}");
            let update = match sql!(lock, id).execute_in(db)? {
                0 => "UPDATE chats SET settings = $2 WHERE id = $1".to_owned(),
                _ => format!("UPDATE servers SET settings = $2 WHERE {SERVER_OF_CHAT}"),
            };
            let mut settings = read_chat(db, id)?.settings;
            change(&mut settings);
            sql!(update, id, serde_json::to_string(&settings).map_err(StoreError::permanent)?).execute_in(db)
        })
        .await
    }

    /// Has all the chats of a server follow this chat's settings, or go back to their own.
    pub async fn share_settings(&self, by: &EventKey, of: &ChatRow, shared: bool) -> Result<Option<ChatRow>> {
        let share =
            "INSERT INTO servers (platform, server, settings) SELECT platform, server, settings FROM chats
            WHERE id = $1 AND server IS NOT NULL ON CONFLICT DO NOTHING";
        let write =
            if shared { share.to_owned() } else { format!("DELETE FROM servers WHERE {SERVER_OF_CHAT}") };
        self.change_chat(by, of, move |db, id| sql!(write, id).execute_in(db)).await
    }

    /// Locks a chat for a change of its settings, and redraws the boards that everyone there sees.
    async fn change_chat(
        &self,
        event: &EventKey,
        &ChatRow { id, private, .. }: &ChatRow,
        change: impl FnOnce(&mut Db, i64) -> Result<u64> + Send + 'static,
    ) -> Result<Option<ChatRow>> {
        let mark = "UPDATE boards SET wanted = wanted + 1, due_at = $3
            WHERE chat_id = $1 AND live = 1 AND (owner = 0 OR $2 = 1) AND kind <> 'group_daily'";
        let mark = sql!(mark, id, private, self.now());
        let schedules = format!("chat_id = $2 OR chat_id IN {}", server_chats("$2"));
        let schedules = sql!(format!("{CHECK_ZONES} AND ({schedules})"), self.now(), id);
        self.with_event(event, move |db| {
            sql!("UPDATE chats SET plain_until = 0 WHERE id = $1", id).execute_in(db)?;
            change(db, id)?;
            schedules.execute_in(db)?;
            mark.execute_in(db)?;
            read_chat(db, id)
        })
        .await
    }

    /// The accounts and names of those on a chat's platform who have lately played its games, from any chat.
    pub async fn recent_players(&self, chat_row: &ChatRow, limit: i64) -> Result<Vec<(String, String)>> {
        let find = format!(
            "SELECT account, {} FROM (
                SELECT a.account, a.player_id
                FROM chats c CROSS JOIN boards b CROSS JOIN participants t CROSS JOIN accounts a
                WHERE c.id = $1 AND b.chat_id = c.id AND t.session_id = b.session_id
                AND a.player_id = t.player_id AND a.platform = c.platform
                GROUP BY a.account, a.player_id ORDER BY MAX(t.played_at) DESC LIMIT $2
             ) recent JOIN players p ON p.id = recent.player_id",
            name_in("$1")
        );
        sql!(find, chat_row.id, limit)
            .all(self)
            .await?
            .iter()
            .map(|row| Ok((row.get(0)?, row.get(1)?)))
            .collect()
    }

    /// Records that a chat has been given a game's tip; false if it already was.
    pub async fn add_tip(&self, chat_id: i64, game: &str, key: &str) -> Result<bool> {
        let insert = "INSERT INTO tips (chat_id, game, key) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        Ok(sql!(insert, chat_id, game, key).execute(self).await? == 1)
    }

    /// The game that was last played in a chat.
    pub async fn last_game(&self, chat_row: &ChatRow) -> Result<Option<String>> {
        let find =
            "SELECT s.game FROM boards b CROSS JOIN sessions s WHERE b.chat_id = $1 AND s.id = b.session_id
            ORDER BY s.updated_at DESC LIMIT 1";
        sql!(find, chat_row.id).value(self).await
    }

    /// Marks a chat as told how to let the bot hear everything; false if it already was.
    pub async fn set_advised(&self, chat_row: &ChatRow) -> Result<bool> {
        let update = sql!("UPDATE chats SET advised = 1 WHERE id = $1 AND advised = 0", chat_row.id);
        Ok(update.execute(self).await? == 1)
    }

    pub async fn pause_pictures(&self, chat: &ChatKey, span: Millis) -> Result<()> {
        let update = "UPDATE chats SET plain_until = $3 WHERE platform = $1 AND chat = $2";
        sql!(update, &chat.platform, &chat.chat, self.now() + span).execute(self).await.map(drop)
    }

    /// The id that a chat has now, if it has moved.
    pub async fn moved_to(&self, from: &ChatKey) -> Result<Option<String>> {
        let find = "SELECT chat FROM chats WHERE platform = $1 AND former = $2";
        sql!(find, &from.platform, &from.chat).value(self).await
    }

    /// Gives a chat its new id. Its messages stay behind, so its live boards are posted again.
    pub async fn move_chat(&self, from: &ChatKey, to: &str) -> Result<()> {
        if from.chat == to {
            return Ok(());
        }
        let (from, to, now) = (from.clone(), to.to_owned(), self.now());
        self.transact(move |db| {
            let lock = "UPDATE chats SET plain_until = 0 WHERE platform = $1 AND chat = $2 RETURNING id";
            let Some(old): Option<i64> = sql!(lock, &from.platform, &from.chat).value_in(db)? else { return Ok(()) };
            let repost = "UPDATE boards SET message = NULL, wanted = wanted + live,
                repost = wanted + live, lease_until = 0,
                due_at = CASE WHEN live = 1 OR due_at IS NOT NULL THEN $2 END WHERE chat_id = $1";
            sql!(repost, old, now).execute_in(db)?;
            sql!("UPDATE messages SET message = NULL WHERE chat_id = $1", old).execute_in(db)?;
            sql!("DELETE FROM removals WHERE chat_id = $1", old).execute_in(db)?;
            sql!("DELETE FROM replies WHERE chat_id = $1", old).execute_in(db)?;
            sql!("DELETE FROM message_choices WHERE chat_id = $1", old).execute_in(db)?;
            sql!("UPDATE choices SET message = NULL WHERE chat_id = $1", old).execute_in(db)?;
            if let Some(new) = sql!(lock, &from.platform, &to).value_in::<i64>(db)? {
                // A game begun under the new id takes the place of the same game under the old.
                let replace = format!(
                    "UPDATE boards SET live = 0, due_at = NULL WHERE chat_id = $1 AND live = 1
                     AND ({UNIQUE_IN_CHAT}) IN (SELECT {UNIQUE_IN_CHAT} FROM boards WHERE chat_id = $2 AND live = 1)"
                );
                sql!(replace, old, new).execute_in(db)?;
                for merge in [
                    "UPDATE boards SET chat_id = $1 WHERE chat_id = $2",
                    "UPDATE posts SET chat_id = $1 WHERE chat_id = $2",
                    "UPDATE removals SET chat_id = $1 WHERE chat_id = $2",
                    "UPDATE participants SET chat_id = $1 WHERE chat_id = $2
                     AND session_id IN (SELECT session_id FROM boards WHERE chat_id = $1)",
                    "UPDATE participants SET seat_chat = $1 WHERE seat_chat = $2
                     AND session_id IN (SELECT session_id FROM boards WHERE chat_id = $1)",
                    "UPDATE replies SET chat_id = $1 WHERE chat_id = $2",
                    "UPDATE plugin_values AS n SET chat_id = $1 WHERE chat_id = $2 AND NOT EXISTS (SELECT 1 FROM plugin_values o
                        WHERE o.chat_id = $1 AND o.key = n.key AND o.plugin = n.plugin
                        AND COALESCE(o.player_id, 0) = COALESCE(n.player_id, 0))",
                    "UPDATE plugin_jobs AS n SET chat_id = $1 WHERE chat_id = $2 AND NOT EXISTS
                        (SELECT 1 FROM plugin_jobs o WHERE o.chat_id = $1 AND o.plugin = n.plugin AND o.name = n.name)",
                    "UPDATE messages AS n SET chat_id = $1 WHERE chat_id = $2 AND NOT EXISTS
                        (SELECT 1 FROM messages o WHERE o.chat_id = $1 AND o.plugin = n.plugin AND o.name = n.name)",
                    "DELETE FROM chats WHERE id = $2 AND id <> $1",
                ] {
                    sql!(merge, old, new).execute_in(db)?;
                }
            }
            sql!("UPDATE chats SET former = chat, chat = $2 WHERE id = $1", old, to).execute_in(db).map(drop)
        })
        .await
    }
}
