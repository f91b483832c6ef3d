//! The small key-value spaces of games and plug-ins, and how nodes learn that something has changed.

use std::collections::HashMap;

use sqlx::{Any, AnyConnection, Executor, Row};

use super::{Result, Store, sql};
use crate::{Error, load::Space};

const MAX_ENTRIES: usize = 10_000;
const MAX_ENTRY_BYTES: usize = 4096;

/// Keys with their new values; `None` removes one.
pub(crate) type Edits = Vec<(String, Option<String>)>;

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
}

/// Applies edits in memory, within the limits of a space.
pub(crate) fn apply(space: &mut Space, edits: &Edits) -> Result<(), Error> {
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
    pub async fn space(&self, name: &str) -> Result<Space> {
        let rows = sql!("SELECT key, value FROM spaces WHERE space = $1", name).fetch_all(&self.read).await?;
        rows.iter().map(|row| Ok((row.try_get(0)?, row.try_get(1)?))).collect()
    }

    pub async fn spaces(
        &self,
        names: impl IntoIterator<Item = &'static str>,
    ) -> Result<HashMap<&'static str, Space>> {
        let mut spaces = HashMap::new();
        for name in names {
            spaces.insert(name, self.space(name).await?);
        }
        Ok(spaces)
    }

    /// How often it has changed.
    pub async fn generation(&self, of: Shared) -> Result<i64> {
        let find = sql!("SELECT COALESCE(MAX(value), 0) FROM generations WHERE name = $1", of.name());
        Ok(find.fetch_one(&self.read).await?.try_get(0)?)
    }

    /// Tells every node to read the config again.
    pub async fn announce_reload(&self) -> Result<()> {
        announce(&self.write, Shared::Config).await
    }

    /// Edits a space that is read each time it is used.
    pub async fn edit_space(&self, name: &str, edits: &Edits) -> Result<()> {
        let mut tx = self.write.begin().await?;
        edit(&mut tx, name, edits).await?;
        Ok(tx.commit().await?)
    }

    /// Edits a space that every node has built a game from, and tells them so: both or neither.
    pub async fn edit_game_space(&self, name: &str, edits: &Edits) -> Result<()> {
        let mut tx = self.write.begin().await?;
        announce(&mut *tx, Shared::Spaces).await?;
        edit(&mut tx, name, edits).await?;
        Ok(tx.commit().await?)
    }
}

async fn announce(db: impl Executor<'_, Database = Any>, of: Shared) -> Result<()> {
    let raise = "INSERT INTO generations AS g (name, value) VALUES ($1, 1)
        ON CONFLICT (name) DO UPDATE SET value = g.value + 1";
    sql!(raise, of.name()).execute(db).await?;
    Ok(())
}

async fn edit(db: &mut AnyConnection, name: &str, edits: &Edits) -> Result<()> {
    for (key, value) in edits {
        let set = "INSERT INTO spaces (space, key, value) VALUES ($1, $2, $3)
            ON CONFLICT (space, key) DO UPDATE SET value = $3";
        let query = match value {
            Some(value) => sql!(set, name, key, value),
            None => sql!("DELETE FROM spaces WHERE space = $1 AND key = $2", name, key),
        };
        query.execute(&mut *db).await?;
    }
    Ok(())
}
