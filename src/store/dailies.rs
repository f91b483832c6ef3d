//! Each day's puzzles, who has attempted them, and the groups that gather their results.

use sqlx::{Row, any::AnyRow};

use super::{Result, Store, sql};
use crate::{Day, PlayerId, clock::Millis, id::SessionId};

/// How one member of a gathering has done so far.
pub(crate) struct Entrant {
    pub name: String,
    /// Whether they won, and the game's summary; `None` while they are playing.
    pub result: Option<(bool, String)>,
}

impl Store {
    /// The secret of this name, which becomes `fresh` if there is none yet.
    pub async fn secret(&self, name: &str, fresh: u64) -> Result<u64> {
        let keep = "INSERT INTO secrets (name, value) VALUES ($1, $2)
            ON CONFLICT (name) DO UPDATE SET name = $1 RETURNING value";
        let mut tx = self.write.begin().await?;
        let value: i64 = sql!(keep, name, fresh.cast_signed()).fetch_one(&mut *tx).await?.try_get(0)?;
        tx.commit().await?;
        Ok(value.cast_unsigned())
    }

    pub async fn puzzle(&self, game: &str, day: Day) -> Result<Option<String>> {
        let find = sql!("SELECT puzzle FROM puzzles WHERE game = $1 AND day = $2", game, day.0);
        Ok(find.fetch_optional(&self.read).await?.map(|row| row.try_get(0)).transpose()?)
    }

    /// Stores a day's puzzle, unless someone else was first.
    pub async fn offer_puzzle(&self, game: &str, day: Day, puzzle: &str) -> Result<()> {
        let insert = "INSERT INTO puzzles (game, day, puzzle) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        sql!(insert, game, day.0, puzzle).execute(&self.write).await?;
        Ok(())
    }

    /// The session in which a player attempted a day's puzzle.
    pub async fn attempt(&self, game: &str, day: Day, player: PlayerId) -> Result<Option<SessionId>> {
        let find = "SELECT session_id FROM attempts WHERE player_id = $1 AND game = $2 AND day = $3";
        let row = sql!(find, player.0, game, day.0).fetch_optional(&self.read).await?;
        Ok(row.map(|row| row.try_get(0)).transpose()?.map(SessionId))
    }

    /// Adds a player to the gathering whose state is `ticket`, and owes its board. False if there is none.
    pub async fn join_gathering(
        &self,
        gathering: SessionId,
        ticket: &str,
        player: PlayerId,
        now: Millis,
    ) -> Result<bool> {
        let mut tx = self.write.begin().await?;
        let want =
            "UPDATE boards SET wanted = wanted + 1, due_at = COALESCE(due_at, $3) WHERE session_id = $1
            AND slot LIKE 'gathering %' AND EXISTS (SELECT 1 FROM sessions WHERE id = $1 AND state = $2)";
        if sql!(want, gathering.0, ticket, now).execute(&mut *tx).await?.rows_affected() == 0 {
            return Ok(false);
        }
        let join = "INSERT INTO participants (session_id, player_id, chat_id, played_at)
            SELECT $1, $2, chat_id, $3 FROM boards WHERE session_id = $1 ON CONFLICT DO NOTHING";
        sql!(join, gathering.0, player.0, now).execute(&mut *tx).await?;
        tx.commit().await?;
        Ok(true)
    }

    /// A gathering's members: winners best first, then the others who finished, then those still playing.
    pub async fn entrants(&self, gathering: SessionId, game: &str, day: Day) -> Result<Vec<Entrant>> {
        let find = "SELECT name, r.id, won, summary FROM participants t JOIN players p ON p.id = t.player_id
            LEFT JOIN results r ON r.player_id = p.id AND r.game = $2 AND r.day = $3 WHERE t.session_id = $1
            ORDER BY r.id IS NULL, COALESCE(won, 0) DESC, ranked DESC, tries, hints, r.at, p.id";
        let entrant = |row: &AnyRow| {
            let won = row.try_get::<Option<i64>, _>("won")? == Some(1);
            let result = row.try_get::<Option<String>, _>("summary")?.map(|summary| (won, summary));
            Ok(Entrant { name: row.try_get("name")?, result })
        };
        sql!(find, gathering.0, game, day.0).fetch_all(&self.read).await?.iter().map(entrant).collect()
    }
}
