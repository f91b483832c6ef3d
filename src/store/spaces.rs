//! The small key-value spaces of games and plug-ins, and how nodes learn that something has changed.

use std::collections::HashMap;

use super::{Db, Result, Store, sql};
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
        let rows = sql!("SELECT key, value FROM spaces WHERE space = $1", name).all(self).await?;
        rows.iter().map(|row| Ok((row.get(0)?, row.get(1)?))).collect()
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
        find.one(self).await?.get(0)
    }

    /// Tells every node to read the config again.
    pub async fn announce_reload(&self) -> Result<()> {
        self.run(|db| announce(db, Shared::Config)).await
    }

    /// Edits a space that is read each time it is used.
    pub async fn edit_space(&self, name: &str, edits: &Edits) -> Result<()> {
        let (name, edits) = (name.to_owned(), edits.clone());
        self.transact(move |db| {
            edit(db, &name, &edits)?;
            Ok(())
        })
        .await
    }

    /// Edits a space that every node has built a game from, and tells them so: both or neither.
    pub async fn edit_game_space(&self, name: &str, edits: &Edits) -> Result<()> {
        let (name, edits) = (name.to_owned(), edits.clone());
        self.transact(move |db| {
            announce(db, Shared::Spaces)?;
            edit(db, &name, &edits)?;
            Ok(())
        })
        .await
    }
}

fn announce(db: &mut Db, of: Shared) -> Result<()> {
    let raise = "INSERT INTO generations AS g (name, value) VALUES ($1, 1)
        ON CONFLICT (name) DO UPDATE SET value = g.value + 1";
    sql!(raise, of.name()).execute_in(db)?;
    Ok(())
}

fn edit(db: &mut Db, name: &str, edits: &Edits) -> Result<()> {
    for (key, value) in edits {
        let set = "INSERT INTO spaces (space, key, value) VALUES ($1, $2, $3)
            ON CONFLICT (space, key) DO UPDATE SET value = $3";
        let query = match value {
            Some(value) => sql!(set, name, key, value),
            None => sql!("DELETE FROM spaces WHERE space = $1 AND key = $2", name, key),
        };
        query.execute_in(db)?;
    }
    Ok(())
}
