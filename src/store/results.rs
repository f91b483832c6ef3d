//! Results, and the running totals that keep records and leaderboards quick however many there are.

use super::{Db, Result, Row, Store, Table, chats::flag, sql};
use crate::{Day, PlayerId, clock::Millis, game::Score};

/// The scope of the bot-wide leaderboard, and the period of the all-time one.
const ALL: i64 = 0;
/// The length of a leaderboard.
const PLACES: i64 = 10;

/// One player's totals in one game, ordinary or daily.
#[derive(Clone, Debug, Default)]
pub(crate) struct Record {
    pub played: i64,
    pub won: i64,
    pub streak: i64,
    pub best: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Period {
    /// Today's daily puzzle.
    Daily,
    Week,
    AllTime,
}

/// A line of a leaderboard.
#[derive(Debug)]
pub(crate) struct Place {
    pub name: String,
    /// Wins; for a daily puzzle, tries.
    pub value: i64,
}

/// Stores a result as part of the move that made it.
pub(super) fn record(db: &mut Db, table: &Table, score: &Score, (today, now): (Day, Millis)) -> Result<()> {
    let (game, player, won) = (&table.game, score.player.0, i64::from(score.won == Some(true)));
    let (day, tries) = (table.day.map(Day::number), score.tries.map(i64::from));
    // No row comes back for an erased player, or for a second result of one daily puzzle.
    let result = sql!(
        "INSERT INTO results (game, player_id, chat_id, day, won, tries, hints, ranked, listed, summary, at)
         SELECT $1, p.id, t.chat_id, $4, $5, $6, $7, $8, p.listed, $9, $10
         FROM participants t JOIN players p ON p.id = t.player_id WHERE t.session_id = $2 AND t.player_id = $3
         ON CONFLICT DO NOTHING RETURNING chat_id, listed",
        game,
        table.session.0,
        player,
        day,
        score.won.map(i64::from),
        tries,
        i64::from(score.hints),
        i64::from(score.ranked),
        score.summary.chars().take(40).collect::<String>(),
        now,
    );
    let Some(result) = result.first_in(db)? else { return Ok(()) };
    let totals = "INSERT INTO records AS r (player_id, game, daily, played, won, streak, best, last_day)
        VALUES ($1, $2, $3, 1, $4, $4, $4, $5) ON CONFLICT (player_id, game, daily) DO UPDATE
        SET played = r.played + 1, won = r.won + $4, last_day = $5, streak = CASE
            WHEN $3 = 1 AND r.last_day <> $5 - 1 THEN $4 WHEN $6 = 1 THEN 0 ELSE r.streak + $4 END";
    let lost = i64::from(score.won == Some(false));
    sql!(totals, player, game, i64::from(day.is_some()), won, day.unwrap_or(today.0), lost).execute_in(db)?;
    if let Some(day) = table.day {
        let gather = "UPDATE boards SET wanted = wanted + 1, due_at = COALESCE(due_at, $4) WHERE game = $2
            AND slot = $3 AND session_id IN (SELECT session_id FROM participants WHERE player_id = $1)";
        sql!(gather, player, game, super::Slot::Gathering(day).to_string(), now).execute_in(db)?;
    }
    if won == 0 {
        return Ok(());
    }
    let best = "UPDATE records SET best = streak WHERE player_id = $1 AND game = $2 AND streak > best";
    sql!(best, player, game).execute_in(db)?;
    if tries.is_some() {
        let spread = "INSERT INTO spreads AS s (player_id, game, tries, wins) VALUES ($1, $2, $3, 1)
            ON CONFLICT (player_id, game, tries) DO UPDATE SET wins = s.wins + 1";
        sql!(spread, player, game, tries).execute_in(db)?;
    }
    if score.ranked {
        let standings = "INSERT INTO standings AS s (game, scope, period, player_id, listed, wins, won_at)
            VALUES ($1, $3, 0, $2, 1, 1, $6), ($1, $3, $4, $2, 1, 1, $6),
                   ($1, 0, 0, $2, $5, 1, $6), ($1, 0, $4, $2, $5, 1, $6)
            ON CONFLICT (player_id, game, scope, period) DO UPDATE SET wins = s.wins + 1, won_at = $6";
        let (chat, listed): (i64, i64) = (result.get(0)?, result.get(1)?);
        sql!(standings, game, player, chat, today.week(), listed, now).execute_in(db)?;
    }
    Ok(())
}

impl Store {
    /// A daily streak lapses once a day has been missed.
    pub async fn record_of(&self, player: PlayerId, game: &str, daily: bool, today: Day) -> Result<Record> {
        let find = "SELECT played, won, streak, best, last_day FROM records
            WHERE player_id = $1 AND game = $2 AND daily = $3";
        let Some(row) = sql!(find, player.0, game, i64::from(daily)).first(self).await? else {
            return Ok(Record::default());
        };
        let lapsed = daily && row.get::<i64>("last_day")? < today.0 - 1;
        let streak = if lapsed { 0 } else { row.get("streak")? };
        Ok(Record { played: row.get("played")?, won: row.get("won")?, streak, best: row.get("best")? })
    }

    /// How many wins took each number of tries, in rising order of tries.
    pub async fn spread(&self, player: PlayerId, game: &str) -> Result<Vec<(i64, i64)>> {
        let find = "SELECT tries, wins FROM spreads WHERE player_id = $1 AND game = $2 ORDER BY tries";
        let rows = sql!(find, player.0, game).all(self).await?;
        rows.iter().map(|row| Ok((row.get(0)?, row.get(1)?))).collect()
    }

    /// The leaders of one chat, or with `None` of all who opted in. Of equals, the earlier leads.
    pub async fn leaders(
        &self,
        game: &str,
        room: Option<i64>,
        period: Period,
        today: Day,
    ) -> Result<Vec<Place>> {
        let standings = "SELECT name, wins FROM standings s CROSS JOIN players p
            WHERE game = $1 AND scope = $2 AND period = $3 AND s.listed = 1 AND p.id = player_id
            ORDER BY wins DESC, won_at LIMIT $4";
        let query = match (period, room) {
            (Period::Week, _) => sql!(standings, game, room.unwrap_or(ALL), today.week(), PLACES),
            (Period::AllTime, _) => sql!(standings, game, room.unwrap_or(ALL), ALL, PLACES),
            (Period::Daily, None) => sql!(
                "SELECT name, tries FROM results r CROSS JOIN players p
                 WHERE game = $1 AND day = $2 AND r.listed = 1 AND ranked = 1 AND won = 1 AND tries IS NOT NULL
                 AND p.id = player_id ORDER BY tries, hints, at LIMIT $3",
                game,
                today.0,
                PLACES
            ),
            // Those who played the puzzle in this chat, or joined its gathering.
            (Period::Daily, Some(room)) => sql!(
                "SELECT name, tries FROM (
                    SELECT DISTINCT t.player_id FROM boards b CROSS JOIN sessions s CROSS JOIN participants t
                    WHERE b.chat_id = $3 AND b.game = $1 AND s.id = b.session_id AND s.day = $2 AND t.session_id = s.id
                 ) here CROSS JOIN results r CROSS JOIN players p
                 WHERE r.player_id = here.player_id AND r.game = $1 AND r.day = $2 AND ranked = 1 AND won = 1
                 AND tries IS NOT NULL AND p.id = r.player_id ORDER BY tries, hints, at LIMIT $4",
                game,
                today.0,
                room,
                PLACES
            ),
        };
        let place = |row: &Row| Ok(Place { name: row.get(0)?, value: row.get(1)? });
        query.all(self).await?.iter().map(place).collect()
    }

    pub async fn is_listed(&self, player: PlayerId) -> Result<bool> {
        let row = sql!("SELECT listed FROM players WHERE id = $1", player.0).first(self).await?;
        row.map_or(Ok(false), |row| flag(&row, "listed"))
    }

    /// Puts a player on the bot-wide leaderboards, or takes them off.
    pub async fn set_listed(&self, player: PlayerId, listed: bool) -> Result<()> {
        self.transact(move |db| {
            for update in [
                "UPDATE players SET listed = $2 WHERE id = $1",
                "UPDATE standings SET listed = $2 WHERE player_id = $1 AND scope = 0",
                "UPDATE results SET listed = $2 WHERE player_id = $1 AND day IS NOT NULL",
            ] {
                sql!(update, player.0, i64::from(listed)).execute_in(db)?;
            }
            Ok(())
        })
        .await
    }
}
