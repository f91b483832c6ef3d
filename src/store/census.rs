//! Counts, for operators and for limits.

use std::collections::HashMap;

use super::{Result, Store, sql};
use crate::PlayerId;

/// CROSS JOIN keeps the planner starting from the player, however many games are stored.
const LOAD: &str = "SELECT (SELECT COUNT(*) FROM participants t CROSS JOIN sessions s
        WHERE t.player_id = $1 AND s.id = t.session_id AND s.starter = $1 AND s.ended = 0 AND s.day IS NULL),
    (SELECT COUNT(*) FROM boards WHERE chat_id = $2 AND live = 1)";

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
        let rows = sql!(active).all(self).await?;
        let active = rows.iter().map(|row| Ok((row.get(0)?, row.get(1)?))).collect::<Result<_>>()?;
        let owed = sql!("SELECT COUNT(*) FROM boards WHERE due_at IS NOT NULL").one(self).await?;
        Ok(Census { active, owed: owed.get(0)? })
    }

    /// How many unfinished games a player has begun, and how many a chat holds.
    pub async fn load(&self, player: PlayerId, room: i64) -> Result<(i64, i64)> {
        let row = sql!(LOAD, player.0, room).one(self).await?;
        Ok((row.get(0)?, row.get(1)?))
    }

    /// Succeeds if the database answers.
    pub async fn ping(&self) -> Result<()> {
        sql!("SELECT MAX(version) FROM schema_versions").one(self).await?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Location;

    #[tokio::test]
    async fn counting_a_players_games_reads_nobody_elses() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&Location::Sqlite(folder.path().join("t.db"))).await.unwrap();
        let plan = sql!(format!("EXPLAIN QUERY PLAN {LOAD}"), 1, 1).all(&store).await.unwrap();
        let steps: Vec<&str> = plan.iter().map(|step| step.get("detail").unwrap()).collect();
        assert!(steps.contains(&"SEARCH s USING INTEGER PRIMARY KEY (rowid=?)"), "{steps:?}");
    }
}
