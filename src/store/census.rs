//! Counts for operators.

use std::collections::HashMap;

use sqlx::Row;

use super::{Result, Store, sql};

pub(crate) struct Census {
    /// How many unfinished games each game has, by its id.
    active: HashMap<String, i64>,
    pub owed: i64,
}

impl Census {
    pub fn active(&self, game: &str) -> i64 {
        self.active.get(game).copied().unwrap_or(0)
    }
}

impl Store {
    pub async fn census(&self) -> Result<Census> {
        let active = "SELECT game, COUNT(DISTINCT session_id) FROM boards
            WHERE live = 1 AND slot NOT LIKE 'gathering %' GROUP BY game";
        let rows = sql!(active).fetch_all(&self.read).await?;
        let active = rows.iter().map(|row| Ok((row.try_get(0)?, row.try_get(1)?))).collect::<Result<_>>()?;
        let owed = sql!("SELECT COUNT(*) FROM boards WHERE due_at IS NOT NULL").fetch_one(&self.read).await?;
        Ok(Census { active, owed: owed.try_get(0)? })
    }

    /// Succeeds if the database answers.
    pub async fn ping(&self) -> Result<()> {
        sql!("SELECT MAX(version) FROM schema_versions").fetch_one(&self.read).await?;
        Ok(())
    }
}
