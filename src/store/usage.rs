//! How much the bot is used, and how large its store is. Nothing here reads a game that ended over a day ago.

use super::db::{Result, Store, sql};
use crate::base::DAY;

/// A finished game has marked its players as members, so only the unfinished ones need to be read.
const LAST_DAY: &str = "SELECT COUNT(DISTINCT player_id), COUNT(DISTINCT chat_id),
        (SELECT COUNT(*) FROM sessions WHERE ended = 1 AND updated_at > $1)
    FROM (SELECT player_id, chat_id FROM members WHERE played_at > $1
        UNION ALL SELECT t.player_id, t.chat_id FROM sessions s CROSS JOIN participants t
        WHERE s.ended = 0 AND s.updated_at > $1 AND t.session_id = s.id AND t.played_at > $1) active";
const SQLITE_BYTES: &str = "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()";
const POSTGRES_BYTES: &str = "SELECT COALESCE(SUM(pg_total_relation_size(c.oid)), 0)::bigint
    FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
    WHERE c.relkind = 'r' AND n.nspname = current_schema()";

/// The counts are for the last 24 hours.
pub(crate) struct Usage {
    pub players: i64,
    pub chats: i64,
    pub finished: i64,
    pub bytes: i64,
}

impl Store {
    pub async fn usage(&self) -> Result<Usage> {
        let day = sql!(LAST_DAY, self.now() - DAY).one(self).await?;
        let size = sql!(if self.is_shared { POSTGRES_BYTES } else { SQLITE_BYTES }).one(self).await?;
        Ok(Usage { players: day.get(0)?, chats: day.get(1)?, finished: day.get(2)?, bytes: size.get(0)? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Location;

    #[tokio::test]
    async fn the_last_day_is_counted_without_reading_older_games() {
        let folder = tempfile::tempdir().unwrap();
        let store =
            Store::open(&Location::Sqlite(folder.path().join("t.db")), Default::default()).await.unwrap();
        let plan = sql!(format!("EXPLAIN QUERY PLAN {LAST_DAY}"), 1).all(&store).await.unwrap();
        let steps = plan.iter().map(|step| step.get::<&str>("detail").unwrap());
        assert_eq!(
            steps.filter(|step| step.starts_with("SCAN")).collect::<Vec<_>>(),
            ["SCAN members", "SCAN active"]
        );
    }
}
