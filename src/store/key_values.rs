//! The small key-value spaces of games, plug-ins and adapters, and how nodes learn that one has changed.

use super::db::{Db, Query, Result, Store, sql};
use super::events::EventKey;
use crate::Error;
use crate::base::KeyValues;

const MAX_ENTRIES: usize = 10_000;
const MAX_ENTRY_BYTES: usize = 4096;

/// Keys with their new values; `None` removes one.
pub(crate) type Edits = Vec<(String, Option<String>)>;

/// Whose key-value space it is.
#[derive(Clone, Copy)]
pub(crate) enum Owner {
    Game(&'static str),
    Command(&'static str),
    Platform(&'static str),
}

impl Owner {
    /// The values of the columns `kind` and `owner`.
    fn columns(self) -> (&'static str, &'static str) {
        match self {
            Self::Game(id) => ("game", id),
            Self::Command(name) => ("command", name),
            Self::Platform(name) => ("platform", name),
        }
    }

    fn edit(self, db: &mut Db, edits: Edits) -> Result<()> {
        let set = "INSERT INTO key_values (kind, owner, key, value) VALUES ($1, $2, $3, $4)
            ON CONFLICT (kind, owner, key) DO UPDATE SET value = $4";
        let remove =
            "DELETE FROM key_values WHERE kind = $1 AND owner = $2 AND key = $3 AND CAST($4 AS TEXT) IS NULL";
        let (kind, owner) = self.columns();
        for (key, value) in edits {
            sql!(if value.is_some() { set } else { remove }, kind, owner, key, value).execute_in(db)?;
        }
        Ok(())
    }
}

/// What every node must read again when one has changed it.
#[derive(Clone, Copy)]
pub(crate) enum Shared {
    Config,
    Spaces,
}

impl Shared {
    fn name(self) -> &'static str {
        ["config", "spaces"][self as usize]
    }

    fn announce(self) -> Query {
        let raise = "INSERT INTO generations AS g (name, value) VALUES ($1, 1)
            ON CONFLICT (name) DO UPDATE SET value = g.value + 1";
        sql!(raise, self.name())
    }
}

/// Applies edits in memory, within the limits of a space.
pub(crate) fn apply_edits(space: &mut KeyValues, edits: &Edits) -> Result<(), Error> {
    for (key, value) in edits {
        match value {
            Some(value) if key.len() + value.len() > MAX_ENTRY_BYTES => {
                return Err(Error::new(format!("a stored entry may have {MAX_ENTRY_BYTES} bytes at most")));
            }
            Some(value) => space.insert(key.clone(), value.clone()),
            None => space.remove(key),
        };
    }
    if space.len() > MAX_ENTRIES {
        return Err(Error::new(format!("a stored space may have {MAX_ENTRIES} entries at most")));
    }
    Ok(())
}

impl Store {
    pub async fn key_values(&self, of: Owner) -> Result<KeyValues> {
        let (kind, owner) = of.columns();
        let find = sql!("SELECT key, value FROM key_values WHERE kind = $1 AND owner = $2", kind, owner);
        find.all(self).await?.iter().map(|row| Ok((row.get(0)?, row.get(1)?))).collect()
    }

    pub async fn key_value(&self, of: Owner, key: &str) -> Result<Option<String>> {
        let (kind, owner) = of.columns();
        sql!("SELECT value FROM key_values WHERE kind = $1 AND owner = $2 AND key = $3", kind, owner, key)
            .value(self)
            .await
    }

    /// How often it has changed.
    pub async fn generation(&self, of: Shared) -> Result<i64> {
        let find = sql!("SELECT COALESCE(MAX(value), 0) FROM generations WHERE name = $1", of.name());
        find.one(self).await?.get(0)
    }

    /// Tells every node to read the config again.
    pub async fn announce_reload(&self) -> Result<()> {
        Shared::Config.announce().execute(self).await.map(drop)
    }

    /// Edits a space that is read each time it is used.
    pub async fn edit_key_values(&self, of: Owner, edits: Edits) -> Result<()> {
        self.transact(move |db| of.edit(db, edits)).await
    }

    /// Edits a space that every node has built a game from, and tells them so. `None` for a duplicate.
    pub async fn edit_game(&self, event: &EventKey, game: &'static str, edits: Edits) -> Result<Option<()>> {
        let announce = Shared::Spaces.announce();
        self.with_event(event, move |db| {
            announce.execute_in(db).and_then(|_| Owner::Game(game).edit(db, edits))
        })
        .await
    }
}
