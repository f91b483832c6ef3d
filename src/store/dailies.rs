//! Each day's puzzles, who has attempted them, and the groups that gather their results.

use super::{Result, Row, Store, sql};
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
        let value: i64 = sql!(keep, name, fresh.cast_signed()).one(self).await?.get(0)?;
        Ok(value.cast_unsigned())
    }

    pub async fn puzzle(&self, game: &str, day: Day) -> Result<Option<String>> {
        let find = sql!("SELECT puzzle FROM puzzles WHERE game = $1 AND day = $2", game, day.0);
        find.first(self).await?.map(|row| row.get(0)).transpose()
    }

    /// Stores a day's puzzle, unless someone else was first.
    pub async fn offer_puzzle(&self, game: &str, day: Day, puzzle: &str) -> Result<()> {
        let insert = "INSERT INTO puzzles (game, day, puzzle) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        sql!(insert, game, day.0, puzzle).execute(self).await?;
        Ok(())
    }

    /// The session in which a player attempted a day's puzzle.
    pub async fn attempt(&self, game: &str, day: Day, player: PlayerId) -> Result<Option<SessionId>> {
        let find = "SELECT session_id FROM attempts WHERE player_id = $1 AND game = $2 AND day = $3";
        let row = sql!(find, player.0, game, day.0).first(self).await?;
        Ok(row.map(|row| row.get(0)).transpose()?.map(SessionId))
    }

    /// Adds a player to the gathering whose state is `ticket`, and owes its board. False if there is none.
    pub async fn join_gathering(
        &self,
        gathering: SessionId,
        ticket: &str,
        player: PlayerId,
        now: Millis,
    ) -> Result<bool> {
        let ticket = ticket.to_owned();
        self.transact(move |db| {
            let want =
                "UPDATE boards SET wanted = wanted + 1, due_at = COALESCE(due_at, $3) WHERE session_id = $1
            AND slot LIKE 'gathering %' AND EXISTS (SELECT 1 FROM sessions WHERE id = $1 AND state = $2)";
            if sql!(want, gathering.0, ticket, now).execute_in(db)? == 0 {
                return Ok(false);
            }
            let join = "INSERT INTO participants (session_id, player_id, chat_id, played_at)
            SELECT $1, $2, chat_id, $3 FROM boards WHERE session_id = $1 ON CONFLICT DO NOTHING";
            sql!(join, gathering.0, player.0, now).execute_in(db)?;
            Ok(true)
        })
        .await
    }

    /// A gathering's members: winners best first, then the others who finished, then those still playing.
    pub async fn entrants(&self, gathering: SessionId, game: &str, day: Day) -> Result<Vec<Entrant>> {
        let find = "SELECT name, r.id, won, summary FROM participants t JOIN players p ON p.id = t.player_id
            LEFT JOIN results r ON r.player_id = p.id AND r.game = $2 AND r.day = $3 WHERE t.session_id = $1
            ORDER BY r.id IS NULL, COALESCE(won, 0) DESC, ranked DESC, tries, hints, r.at, p.id";
        let entrant = |row: &Row| {
            let won = row.get::<Option<i64>>("won")? == Some(1);
            let result = row.get::<Option<String>>("summary")?.map(|summary| (won, summary));
            Ok(Entrant { name: row.get("name")?, result })
        };
        sql!(find, gathering.0, game, day.0).all(self).await?.iter().map(entrant).collect()
    }
}
