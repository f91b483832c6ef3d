//! Players and chats.

use super::{ChatSettings, Db, Result, Row, Store, sql};
use crate::{Lang, PlayerId, clock::Millis, id::ChatKey};

/// A chat's row.
#[derive(Clone, Debug, Default)]
pub(crate) struct Room {
    pub id: i64,
    pub private: bool,
    /// Whose private chat it is.
    pub player: Option<PlayerId>,
    pub plain_until: Millis,
    pub advised: bool,
    pub settings: ChatSettings,
}

#[derive(Clone, Debug)]
pub(crate) struct Player {
    pub id: PlayerId,
    pub lang: Option<Lang>,
    pub greeted: bool,
}

pub(super) fn flag(row: &Row, column: &str) -> Result<bool> {
    Ok(row.get::<i64>(column)? != 0)
}

pub(super) fn language(row: &Row) -> Result<Option<Lang>> {
    Ok(row.get::<Option<String>>("language")?.and_then(|tag| Lang::from_tag(&tag)))
}

impl Room {
    pub(super) fn of(row: &Row) -> Result<Self> {
        Ok(Self {
            id: row.get("chat_id")?,
            private: flag(row, "private")?,
            player: row.get::<Option<i64>>("player_id")?.map(PlayerId),
            plain_until: row.get("plain_until")?,
            advised: flag(row, "advised")?,
            settings: ChatSettings::parse(row.get("settings")?)?,
        })
    }
}

pub(super) fn find_room(db: &mut Db, key: &ChatKey) -> Result<Option<Room>> {
    let find = "SELECT id AS chat_id, private, plain_until, advised, settings, player_id FROM chats
        WHERE platform = $1 AND chat = $2";
    sql!(find, &key.platform, &key.chat).first_in(db)?.as_ref().map(Room::of).transpose()
}

impl Store {
    pub async fn find_room(&self, key: &ChatKey) -> Result<Option<Room>> {
        let key = key.clone();
        self.run(move |db| find_room(db, &key)).await
    }

    /// The chat's row, made if there is none. A private chat has an `owner`, and is erased with them.
    pub async fn room(&self, key: &ChatKey, owner: Option<PlayerId>) -> Result<Room> {
        let insert = "INSERT INTO chats (platform, chat, private, player_id) VALUES ($1, $2, $3, $4)
            ON CONFLICT DO NOTHING";
        loop {
            if let Some(room) = self.find_room(key).await? {
                return Ok(room);
            }
            sql!(insert, &key.platform, &key.chat, i64::from(owner.is_some()), owner.map(|it| it.0))
                .execute(self)
                .await?;
        }
    }

    /// The player behind an account, made if there is none, with their name and language brought up to date.
    pub async fn player(
        &self,
        platform: &str,
        account: &str,
        name: &str,
        lang: Option<Lang>,
    ) -> Result<Player> {
        let find = "SELECT id, name, language, greeted FROM accounts JOIN players ON id = player_id
            WHERE platform = $1 AND account = $2";
        loop {
            if let Some(row) = sql!(find, platform, account).first(self).await? {
                let (id, known): (i64, _) = (row.get("id")?, language(&row)?);
                let lang = lang.or(known);
                if lang != known || row.get::<&str>("name")? != name {
                    let update = "UPDATE players SET name = $2, language = $3 WHERE id = $1";
                    sql!(update, id, name, lang.map(Lang::tag)).execute(self).await?;
                }
                return Ok(Player { id: PlayerId(id), lang, greeted: flag(&row, "greeted")? });
            }
            let (platform, account, name) = (platform.to_owned(), account.to_owned(), name.to_owned());
            self.transact(move |db| {
                let insert = "INSERT INTO players (name, language) VALUES ($1, $2) RETURNING id";
                let id: i64 = sql!(insert, name, lang.map(Lang::tag)).one_in(db)?.get(0)?;
                let link = "INSERT INTO accounts (platform, account, player_id) VALUES ($1, $2, $3)
                    ON CONFLICT DO NOTHING";
                // No row means that another chat enrolled them meanwhile.
                if sql!(link, platform, account, id).execute_in(db)? == 0 {
                    sql!("DELETE FROM players WHERE id = $1", id).execute_in(db)?;
                }
                Ok(())
            })
            .await?;
        }
    }

    pub async fn set_greeted(&self, player: PlayerId) -> Result<()> {
        sql!("UPDATE players SET greeted = 1 WHERE id = $1", player.0).execute(self).await?;
        Ok(())
    }

    /// Marks a chat as told how to let the bot hear everything; false if it already was.
    pub async fn set_advised(&self, room: &Room) -> Result<bool> {
        let update = sql!("UPDATE chats SET advised = 1 WHERE id = $1 AND advised = 0", room.id);
        Ok(update.execute(self).await? == 1)
    }

    pub async fn bar_pictures(&self, room: &Room, until: Millis) -> Result<()> {
        sql!("UPDATE chats SET plain_until = $2 WHERE id = $1", room.id, until).execute(self).await?;
        Ok(())
    }

    /// The id that a chat has now, if it has moved.
    pub async fn moved_to(&self, from: &ChatKey) -> Result<Option<String>> {
        let find =
            sql!("SELECT chat FROM chats WHERE platform = $1 AND former = $2", &from.platform, &from.chat);
        find.first(self).await?.map(|row| row.get(0)).transpose()
    }

    /// Gives a chat its new id. Its messages stay behind, so its live boards are owed anew.
    pub async fn move_chat(&self, from: &ChatKey, to: &str, now: Millis) -> Result<()> {
        if from.chat == to {
            return Ok(());
        }
        let (from, to) = (from.clone(), to.to_owned());
        self.transact(move |db| {
            let lock = "UPDATE chats SET plain_until = 0 WHERE platform = $1 AND chat = $2 RETURNING id";
            let Some(old) = sql!(lock, &from.platform, &from.chat).first_in(db)? else {
                return Ok(());
            };
            let old: i64 = old.get(0)?;
            let repost = "UPDATE boards SET message = NULL, wanted = wanted + live,
                repost = wanted + live, lease_until = 0,
                due_at = CASE WHEN live = 1 OR due_at IS NOT NULL THEN $2 END WHERE chat_id = $1";
            sql!(repost, old, now).execute_in(db)?;
            for forget in
                ["DELETE FROM removals WHERE chat_id = $1", "DELETE FROM replies WHERE chat_id = $1"]
            {
                sql!(forget, old).execute_in(db)?;
            }
            if let Some(new) = sql!(lock, &from.platform, &to).first_in(db)? {
                let new: i64 = new.get(0)?;
                // A game begun under the new id takes the place of the same game under the old.
                for merge in [
                    "UPDATE boards SET live = 0, due_at = NULL WHERE chat_id = $1 AND live = 1
                     AND (topic, owner, game, slot)
                     IN (SELECT topic, owner, game, slot FROM boards WHERE chat_id = $2 AND live = 1)",
                    "UPDATE boards SET chat_id = $1 WHERE chat_id = $2",
                    "UPDATE removals SET chat_id = $1 WHERE chat_id = $2",
                    "UPDATE participants SET chat_id = $1 WHERE chat_id = $2
                     AND session_id IN (SELECT session_id FROM boards WHERE chat_id = $1)",
                    "UPDATE replies SET chat_id = $1 WHERE chat_id = $2",
                    "DELETE FROM chats WHERE id = $2 AND id <> $1",
                ] {
                    sql!(merge, old, new).execute_in(db)?;
                }
            }
            sql!("UPDATE chats SET former = chat, chat = $2 WHERE id = $1", old, to).execute_in(db)?;
            Ok(())
        })
        .await
    }
}
