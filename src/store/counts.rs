//! Counts, for operators and for limits.

use std::collections::HashMap;

use super::db::{Result, Store, sql};
use crate::PlayerId;

/// CROSS JOIN and the plus sign keep the planner starting from the player, however many games are stored.
const COUNT_GAMES: &str = "SELECT (SELECT COUNT(*) FROM participants t CROSS JOIN sessions s
        WHERE t.player_id = $1 AND s.id = t.session_id AND s.starter = $1 AND +s.ended = 0 AND s.day IS NULL),
    (SELECT COUNT(*) FROM boards WHERE chat_id = $2 AND live = 1)";

pub(crate) struct Counts {
    /// How many unfinished games each game has, by its id.
    active: HashMap<String, i64>,
    /// How many boards are behind their games.
    pub pending: i64,
}

impl Counts {
    pub fn active(&self, game: &str) -> i64 {
        self.active.get(game).copied().unwrap_or(0)
    }
}

impl Store {
    pub async fn counts(&self) -> Result<Counts> {
        let active = "SELECT game, COUNT(DISTINCT session_id) FROM boards
            WHERE live = 1 AND kind <> 'group_daily' GROUP BY game";
        let rows = sql!(active).all(self).await?;
        let active = rows.iter().map(|row| Ok((row.get(0)?, row.get(1)?))).collect::<Result<_>>()?;
        let pending = sql!("SELECT COUNT(*) FROM boards WHERE due_at IS NOT NULL").one(self).await?;
        Ok(Counts { active, pending: pending.get(0)? })
    }

    /// How many unfinished games a player has begun, and how many a chat holds.
    pub async fn count_games(&self, player: PlayerId, chat_id: i64) -> Result<(i64, i64)> {
        let row = sql!(COUNT_GAMES, player, chat_id).one(self).await?;
        Ok((row.get(0)?, row.get(1)?))
    }

    /// Succeeds if the database answers, and takes a write.
    pub async fn ping(&self) -> Result<()> {
        sql!("DELETE FROM schema_versions WHERE version < 0").execute(self).await.map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Location;

    #[tokio::test]
    async fn counting_a_players_games_reads_nobody_elses() {
        let folder = tempfile::tempdir().unwrap();
        let store =
            Store::open(&Location::Sqlite(folder.path().join("t.db")), Default::default()).await.unwrap();
        let plan = sql!(format!("EXPLAIN QUERY PLAN {COUNT_GAMES}"), 1, 1).all(&store).await.unwrap();
        let steps: Vec<&str> = plan.iter().map(|step| step.get("detail").unwrap()).collect();
        assert!(steps.contains(&"SEARCH s USING INTEGER PRIMARY KEY (rowid=?)"), "{steps:?}");
    }
}
