//! Results, and each player's running totals.

use super::boards::Board;
use super::dailies::{copy_daily_results, read_result, redraw_group_dailies};
use super::db::{Db, Result, Store, sql};
use super::members::add_member;
use super::names::{LINKED, name_in};
use super::standings::{Totals, add_standing, sum_standings};
use crate::base::{ChatKey, Millis, SessionId};
use crate::game::{Credit, Score};
use crate::plugin::{GameResult, RecordKind};
use crate::{Day, PlayerId};

/// One player's totals in one game, ordinary or daily.
#[derive(Clone, Debug, Default)]
pub(crate) struct Record {
    pub played: i64,
    pub won: i64,
    pub streak: i64,
    pub best: i64,
    pub totals: Totals,
    pub most_points: Option<i64>,
}

/// Stores a result as part of the move that made it. Returns the groups whose daily results now show it.
pub(super) fn record_result(
    db: &mut Db,
    board: &Board,
    score: &Score,
    today: Day,
    now: Millis,
) -> Result<Vec<ChatKey>> {
    let (game, player, won, lost) =
        (&board.game, score.player, score.won == Some(true), score.won == Some(false));
    let (day, tries) = (board.day.map(Day::number), score.tries.map(i64::from));
    let (outcome, hints) = (score.won.map(i64::from), i64::from(score.hints));
    let (place, points) = (score.place.map(i64::from), score.points.map(i64::from));
    let summary: String = score.summary.chars().take(40).collect();
    // No row comes back for an erased player, or for a person's second result of one daily puzzle.
    let insert = format!(
        "INSERT INTO results (game, player_id, chat_id, day, won, tries, hints, ranked, listed, summary, at,
            place, points, team, session_id)
        SELECT $3, p.id, COALESCE(t.seat_chat, t.chat_id), $4, $5, $6, $7, $8, p.listed, $9, $10, $11, $12, $13, $2
        FROM participants t JOIN players p ON p.id = t.player_id WHERE t.session_id = $2 AND t.player_id = $1
        AND NOT EXISTS (SELECT 1 FROM results o WHERE o.player_id IN {LINKED} AND o.game = $3 AND o.day = $4)
        ON CONFLICT DO NOTHING RETURNING chat_id, (SELECT person FROM players WHERE id = $1) AS person"
);
    let insert = sql!(
        insert,
        player,
        board.session,
        game,
        day,
        outcome,
        tries,
        hints,
        score.ranked,
        summary,
        now,
        place,
        points,
        score.team
    );
    let Some(result) = insert.first_in(db)? else { return Ok(Vec::new()) };
    // A daily puzzle that ends after a later day's has ended leaves the streak alone.
    let streak =
        "CASE WHEN $3 = 1 AND r.last_day > $5 THEN r.streak WHEN $3 = 1 AND r.last_day <> $5 - 1 THEN $4
        WHEN $6 = 1 THEN 0 ELSE r.streak + $4 END";
    let record = format!(
        "INSERT INTO records AS r (player_id, game, daily, played, won, streak, best, last_day,
            placed, places, points, most_points)
         VALUES ($1, $2, $3, 1, $4, $4, $4, $5, $7, $8, $9, $9) ON CONFLICT (player_id, game, daily) DO UPDATE
         SET played = r.played + 1, won = r.won + $4, streak = {streak},
            best = CASE WHEN {streak} > r.best THEN {streak} ELSE r.best END,
            last_day = CASE WHEN r.last_day > $5 THEN r.last_day ELSE $5 END,
            placed = r.placed + $7, places = r.places + $8, points = COALESCE(r.points + $9, r.points, $9),
            most_points = CASE WHEN r.most_points IS NULL OR $9 > r.most_points THEN $9 ELSE r.most_points END"
    );
    let (placed, places, last_day) = (place.is_some(), place.unwrap_or(0), board.day.unwrap_or(today));
    let mut totals =
        vec![sql!(record, player, game, day.is_some(), won, last_day, lost, placed, places, points)];
    let team = "INSERT INTO team_records AS r (player_id, game, team, played, won) VALUES ($1, $2, $3, 1, $4)
        ON CONFLICT (player_id, game, team) DO UPDATE SET played = r.played + 1, won = r.won + $4";
    totals.extend(score.team.map(|name| sql!(team, player, game, name, won)));
    let spread = "INSERT INTO spreads AS s (player_id, game, tries, wins) VALUES ($1, $2, $3, 1)
        ON CONFLICT (player_id, game, tries) DO UPDATE SET wins = s.wins + 1";
    totals.extend((won && tries.is_some()).then(|| sql!(spread, player, game, tries)));
    totals.push(add_member(result.get("chat_id")?, player, Some(now)));
    if score.ranked && (won || placed || points.is_some()) {
        totals.push(add_standing(
            board,
            &Credit::add(player, Credit::WINS, won.into()),
            Some(score),
            today,
            now,
        ));
    }
    db.execute_together(totals)?;
    if result.has("person") {
        let share = format!(
            "INSERT INTO records (player_id, game, daily, played, won, streak, best, last_day)
            SELECT p.id, game, daily, 0, 0, streak, best, last_day FROM records r, players p
            WHERE r.player_id = $1 AND game = $2 AND daily = $3 AND p.id IN {LINKED} AND p.id <> $1
            ON CONFLICT (player_id, game, daily) DO UPDATE
            SET streak = excluded.streak, best = excluded.best, last_day = excluded.last_day"
        );
        sql!(share, player, game, day.is_some()).execute_in(db)?;
        sum_standings(db, player)?;
        board.day.map_or(Ok(()), |day| copy_daily_results(db, player, day))?;
    }
    board.day.map_or(Ok(Vec::new()), |day| redraw_group_dailies(db, player, game, day, now))
}

/// Stores a credit as part of the move that made it.
pub(super) fn record_credit(
    db: &mut Db,
    board: &Board,
    credit: &Credit,
    today: Day,
    now: Millis,
) -> Result<()> {
    let person = " RETURNING (SELECT person FROM players WHERE id = $2) AS person";
    match add_standing(board, credit, None, today, now).followed_by(person).first_in(db)? {
        Some(row) if row.has("person") => sum_standings(db, credit.player),
        _ => Ok(()),
    }
}

impl Store {
    /// This and the next two add up a person's linked accounts. A daily streak lapses once a day has been missed.
    pub async fn record(&self, who: PlayerId, game: &str, kind: RecordKind, today: Day) -> Result<Record> {
        let daily = kind == RecordKind::Dailies;
        let find = format!(
            "SELECT CAST(SUM(played) AS BIGINT) AS played, CAST(SUM(won) AS BIGINT) AS won, MAX(streak) AS streak,
                MAX(best) AS best, MAX(last_day) AS last_day, CAST(SUM(placed) AS BIGINT) AS placed,
                CAST(SUM(places) AS BIGINT) AS places, CAST(SUM(points) AS BIGINT) AS points,
                MAX(most_points) AS most_points
            FROM records WHERE player_id IN {LINKED} AND game = $2 AND daily = $3 GROUP BY game"
);
        let Some(row) = sql!(find, who, game, daily).first(self).await? else {
            return Ok(Record::default());
        };
        let lapsed = daily && row.get::<i64>("last_day")? < today.0 - 1;
        let streak = if lapsed { 0 } else { row.get("streak")? };
        let (totals, most_points) = (Totals::of(&row)?, row.get("most_points")?);
        Ok(Record {
            played: row.get("played")?,
            won: row.get("won")?,
            streak,
            best: row.get("best")?,
            totals,
            most_points,
        })
    }

    /// Each team that a player has been on, with how often they won and played on it, the most played first.
    pub async fn teams(&self, player: PlayerId, game: &str) -> Result<Vec<(String, i64, i64)>> {
        let find = format!(
            "SELECT team, CAST(SUM(won) AS BIGINT), CAST(SUM(played) AS BIGINT) FROM team_records
            WHERE player_id IN {LINKED} AND game = $2 GROUP BY team ORDER BY 3 DESC, team"
        );
        let rows = sql!(find, player, game).all(self).await?;
        rows.iter().map(|row| Ok((row.get(0)?, row.get(1)?, row.get(2)?))).collect()
    }

    /// How many wins took each number of tries, in rising order of tries.
    pub async fn spread(&self, player: PlayerId, game: &str) -> Result<Vec<(i64, i64)>> {
        let find = format!(
            "SELECT tries, CAST(SUM(wins) AS BIGINT) FROM spreads WHERE player_id IN {LINKED} AND game = $2
            GROUP BY tries ORDER BY tries"
        );
        let rows = sql!(find, player, game).all(self).await?;
        rows.iter().map(|row| Ok((row.get(0)?, row.get(1)?))).collect()
    }

    /// The results of those who played a session from one chat, the oldest first.
    pub async fn session_results(
        &self,
        session: SessionId,
        game: &str,
        chat_id: i64,
    ) -> Result<Vec<GameResult>> {
        let find = format!(
            "SELECT p.id AS player, {} AS name, won, ranked, tries, summary
            FROM participants t CROSS JOIN results r CROSS JOIN players p WHERE t.session_id = $1
            AND r.player_id = t.player_id AND r.game = $2 AND r.session_id = $1 AND r.chat_id = $3
            AND p.id = t.player_id ORDER BY r.id LIMIT 1000",
            name_in("$3")
        );
        sql!(find, session, game, chat_id).all(self).await?.iter().map(read_result).collect()
    }
}
