//! Players, their names, and their erasure.

use super::db::{Result, Row, Store, sql};
use super::events::EventKey;
use super::links::{linked_accounts, unlink};
use crate::{Day, Lang, PlayerId};

#[derive(Clone, Debug)]
pub(crate) struct Player {
    pub id: PlayerId,
    pub lang: Option<Lang>,
    pub greeted: bool,
    pub is_linked: bool,
    handle: Option<String>,
    name: String,
    /// In the chat that they were looked up for.
    nickname: Option<String>,
}

/// What an event says of its sender.
pub(crate) struct Profile<'a> {
    pub platform: &'a str,
    pub account: &'a str,
    /// The name of their account, which any chat may be shown.
    pub name: &'a str,
    /// The name that this chat knows them by, if that is another.
    pub nickname: Option<&'a str>,
    pub handle: Option<&'a str>,
    pub lang: Option<Lang>,
}

/// What [`Player::of`] reads, from the player `p` and the nickname `n`.
pub(super) const PLAYER_COLUMNS: &str =
    "p.id AS player, p.name, n.nickname, p.language, p.greeted, p.person, p.handle";

impl Player {
    pub(super) fn of(row: &Row) -> Result<Self> {
        Ok(Self {
            id: row.get("player")?,
            lang: row.get::<Option<&str>>("language")?.and_then(Lang::from_tag),
            greeted: row.get("greeted")?,
            is_linked: row.has("person"),
            handle: row.get("handle")?,
            name: row.get("name")?,
            nickname: row.get("nickname")?,
        })
    }

    /// Whether the store already holds all that a profile says.
    pub fn matches(&self, profile: &Profile) -> bool {
        (self.name.as_str(), self.nickname.as_deref()) == (profile.name, profile.nickname)
            && self.handle.as_deref() == profile.handle
            && profile.lang.or(self.lang) == self.lang
    }
}

impl Store {
    /// Adds the player behind an account, unless another chat has just done so.
    pub async fn add_player(&self, profile: &Profile<'_>) -> Result<Player> {
        let insert = "INSERT INTO players (name, language, handle) VALUES ($1, $2, $3) RETURNING id";
        let insert = sql!(insert, profile.name, profile.lang.map(Lang::tag), profile.handle);
        let (platform, account) = (profile.platform.to_owned(), profile.account.to_owned());
        self.transact(move |db| {
            let new: PlayerId = insert.one_in(db)?.get(0)?;
            let connect = "INSERT INTO accounts (platform, account, player_id) VALUES ($1, $2, $3)
                ON CONFLICT (platform, account) DO UPDATE SET account = $2 RETURNING player_id";
            let id: PlayerId = sql!(connect, platform, account, new).one_in(db)?.get(0)?;
            sql!("DELETE FROM players WHERE id = $1 AND id <> $2", new, id).execute_in(db)?;
            let find =
                format!("SELECT {PLAYER_COLUMNS} FROM players p, (SELECT NULL AS nickname) n WHERE id = $1");
            Player::of(&sql!(find, id).one_in(db)?)
        })
        .await
    }

    /// Brings a player's names and language up to date.
    pub async fn update_player(&self, player: Player, profile: &Profile<'_>, chat: i64) -> Result<Player> {
        let (id, lang) = (player.id.0, profile.lang.or(player.lang));
        let update = "UPDATE players SET name = $2, language = $3, handle = $4 WHERE id = $1";
        let update = sql!(update, id, profile.name, lang.map(Lang::tag), profile.handle);
        // It selects, so that a player or a chat that was deleted meanwhile is no error.
        let set = "INSERT INTO nicknames (player_id, chat_id, nickname)
            SELECT p.id, c.id, $3 FROM players p, chats c WHERE p.id = $1 AND c.id = $2
            ON CONFLICT (player_id, chat_id) DO UPDATE SET nickname = $3";
        let nickname = match profile.nickname {
            Some(nickname) => sql!(set, id, chat, nickname),
            None => sql!("DELETE FROM nicknames WHERE player_id = $1 AND chat_id = $2", id, chat),
        };
        self.transact(|db| update.execute_in(db).and_then(|_| nickname.execute_in(db))).await?;
        Ok(Player {
            lang,
            handle: profile.handle.map(Into::into),
            name: profile.name.into(),
            nickname: profile.nickname.map(Into::into),
            ..player
        })
    }

    pub async fn set_greeted(&self, player: PlayerId) -> Result<()> {
        sql!("UPDATE players SET greeted = 1 WHERE id = $1", player).execute(self).await.map(drop)
    }

    pub async fn has_account(&self, platform: &str, account: &str) -> Result<bool> {
        let find = "SELECT player_id FROM accounts WHERE platform = $1 AND account = $2";
        Ok(sql!(find, platform, account).first(self).await?.is_some())
    }

    /// Erases a player, their results, their private chats, and the games that nobody else is in. Other games
    /// keep an id that no longer leads to anyone, and accounts that were linked stay. `None` for a duplicate.
    pub async fn forget(&self, by: &EventKey, id: PlayerId, day: Day) -> Result<Option<()>> {
        // An account that is or was linked may have an attempt in one of the sessions that go.
        let attempts = "SELECT other.player_id, other.game FROM attempts own
            JOIN attempts other ON other.session_id = own.session_id WHERE own.player_id = $1 AND own.day = $2";
        let remember = "INSERT INTO erased_attempts (day, game, account_hash) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        // A choice's label can be a name, as in a vote.
        let labels = "UPDATE choices SET label = '' WHERE chat_id IN (SELECT chat_id FROM members WHERE player_id = $1
            UNION SELECT b.chat_id FROM participants t JOIN boards b ON b.session_id = t.session_id WHERE t.player_id = $1)";
        let own_games = "DELETE FROM sessions WHERE id IN (
            SELECT session_id FROM participants t WHERE t.player_id = $1 AND NOT EXISTS (
                SELECT 1 FROM boards b JOIN chats c ON c.id = b.chat_id WHERE b.session_id = t.session_id
                AND b.owner <> $1 AND COALESCE(c.player_id, 0) <> $1 AND b.has_left = 0))";
        self.with_event(by, move |db| {
            unlink(db, id, day)?;
            for row in sql!(attempts, id, day).all_in(db)? {
                if let Some(account) = linked_accounts(db, row.get(0)?)?.first() {
                    sql!(remember, day, row.get::<&str>(1)?, account.hash(day)).execute_in(db)?;
                }
            }
            sql!(labels, id).execute_in(db)?;
            sql!(own_games, id).execute_in(db)?;
            sql!("DELETE FROM players WHERE id = $1", id).execute_in(db).map(drop)
        })
        .await
    }

    /// Whether any of a person's accounts had a day's puzzle, and then lost that attempt to an erasure.
    pub async fn has_erased_attempt(&self, game: &'static str, day: Day, player: PlayerId) -> Result<bool> {
        let find = "SELECT day FROM erased_attempts WHERE day = $1 AND game = $2 AND account_hash = $3";
        self.run(move |db| {
            for account in linked_accounts(db, player)? {
                if sql!(find, day, game, account.hash(day)).first_in(db)?.is_some() {
                    return Ok(true);
                }
            }
            Ok(false)
        })
        .await
    }
}
