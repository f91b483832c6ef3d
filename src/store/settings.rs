//! What a chat's admins have chosen, and the erasure of a player.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Result, Room, Store, StoreError, sql};
use crate::{Lang, PlayerId, clock::Millis};

/// Stored as JSON. Whatever is absent follows the config.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ChatSettings {
    pub language: Option<String>,
    pub pictures: Option<bool>,
    /// Whether `/invite`, `/join` and `/leave` are open to players who are not admins.
    pub anyone_links: bool,
    /// The ids of games that cannot be started here.
    pub off: BTreeSet<String>,
    /// By game id, then by the option's name.
    pub options: BTreeMap<String, BTreeMap<String, String>>,
    /// Accounts rather than players, so that `/forgetme` is no way round it.
    pub ignored: BTreeSet<String>,
}

impl ChatSettings {
    pub(super) fn parse(json: &str) -> Result<Self> {
        serde_json::from_str(json).map_err(StoreError::other)
    }

    pub fn lang(&self) -> Option<Lang> {
        self.language.as_deref().and_then(Lang::from_tag)
    }
}

impl Store {
    /// Changes a chat's settings, and owes the boards that everyone there is looking at.
    pub async fn change_settings(
        &self,
        room: &Room,
        now: Millis,
        change: impl FnOnce(&mut ChatSettings) + Send + 'static,
    ) -> Result<ChatSettings> {
        let room = room.clone();
        self.transact(move |db| {
            let lock = sql!("UPDATE chats SET plain_until = 0 WHERE id = $1 RETURNING settings", room.id);
            let mut settings = ChatSettings::parse(lock.one_in(db)?.get(0)?)?;
            change(&mut settings);
            let json = serde_json::to_string(&settings).map_err(StoreError::other)?;
            sql!("UPDATE chats SET settings = $2 WHERE id = $1", room.id, json).execute_in(db)?;
            let want = "UPDATE boards SET wanted = wanted + 1, due_at = COALESCE(due_at, $3)
            WHERE chat_id = $1 AND live = 1 AND (owner = 0 OR $2 = 1) AND slot NOT LIKE 'gathering %'";
            sql!(want, room.id, i64::from(room.private), now).execute_in(db)?;
            Ok(settings)
        })
        .await
    }

    /// The accounts and names of those who have played in a chat, the latest first.
    pub async fn regulars(&self, room: &Room, limit: i64) -> Result<Vec<(String, String)>> {
        let find = "SELECT a.account, p.name FROM chats c CROSS JOIN boards b CROSS JOIN participants t
            CROSS JOIN players p CROSS JOIN accounts a
            WHERE c.id = $1 AND b.chat_id = c.id AND t.session_id = b.session_id AND t.chat_id = c.id
            AND p.id = t.player_id AND a.player_id = p.id AND a.platform = c.platform
            GROUP BY a.account, p.name ORDER BY MAX(t.played_at) DESC LIMIT $2";
        let rows = sql!(find, room.id, limit).all(self).await?;
        rows.iter().map(|row| Ok((row.get(0)?, row.get(1)?))).collect()
    }

    pub async fn name_of(&self, platform: &str, account: &str) -> Result<Option<String>> {
        let find =
            "SELECT name FROM accounts JOIN players ON id = player_id WHERE platform = $1 AND account = $2";
        sql!(find, platform, account).first(self).await?.map(|row| row.get(0)).transpose()
    }

    /// The game that was last played in a chat.
    pub async fn last_game(&self, room: &Room) -> Result<Option<String>> {
        let find =
            "SELECT s.game FROM boards b CROSS JOIN sessions s WHERE b.chat_id = $1 AND s.id = b.session_id
            ORDER BY s.updated_at DESC LIMIT 1";
        sql!(find, room.id).first(self).await?.map(|row| row.get(0)).transpose()
    }

    /// Erases a player, their results, their own games and their private chats. Games that they shared
    /// keep an id that no longer leads to anyone.
    pub async fn forget(&self, player: PlayerId) -> Result<()> {
        self.transact(move |db| {
            for delete in [
                "DELETE FROM sessions WHERE id IN (
                SELECT b.session_id FROM participants t JOIN boards b ON b.session_id = t.session_id
                WHERE t.player_id = $1
                AND (b.owner = $1 OR b.chat_id IN (SELECT id FROM chats WHERE player_id = $1))
                AND NOT EXISTS (SELECT 1 FROM boards WHERE session_id = b.session_id AND id <> b.id))",
                "DELETE FROM players WHERE id = $1",
            ] {
                sql!(delete, player.0).execute_in(db)?;
            }
            Ok(())
        })
        .await
    }
}
