//! Leaderboards, which are running totals so that they stay quick however many results there are.

use super::boards::Board;
use super::db::{Db, Query, Result, Row, Store, sql};
use super::events::EventKey;
use super::members::read_player;
use super::names::{LINKED, name_in, server_chats};
use crate::base::Millis;
use crate::game::{Credit, Score};
use crate::plugin::{Period, Player};
use crate::{Day, PlayerId};

/// The length of a leaderboard.
pub(crate) const PLACES: usize = 10;

/// What adds up the rows of one player or person.
const SUMS: &str = "CAST(CASE WHEN MAX(is_best) = 1 THEN MAX(score) ELSE SUM(score) END AS BIGINT) AS score,
    MAX(is_best) AS is_best, MAX(scored_at) AS scored_at, CAST(SUM(placed) AS BIGINT) AS placed,
    CAST(SUM(places) AS BIGINT) AS places, CAST(SUM(points) AS BIGINT) AS points";
const COLUMNS: &str = "player_id, listed, game, leaderboard, scope, span, period, score, is_best, scored_at, placed, places, points";

/// What only some games' results have.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub points: Option<i64>,
    pub average_place: Option<f64>,
}

impl Totals {
    pub(super) fn of(row: &Row) -> Result<Self> {
        let (places, placed): (i64, i64) = (row.get("places")?, row.get("placed")?);
        Ok(Self {
            points: row.get("points")?,
            average_place: (placed > 0).then(|| places as f64 / placed as f64),
        })
    }
}

/// Whose results a leaderboard has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scope {
    Chat,
    /// All the chats of one server.
    Server,
    /// All the players who have asked to be listed.
    Bot,
}

/// One leaderboard, as a chat is shown it.
#[derive(Clone, Copy)]
pub(crate) struct Leaderboard<'a> {
    pub game: &'a str,
    pub name: &'a str,
    pub scope: Scope,
    pub chat_id: i64,
}

/// A line of a leaderboard.
#[derive(Debug)]
pub(crate) struct Place {
    pub player: Player,
    /// Wins, or what else the leaderboard counts; for a daily puzzle, tries.
    pub value: i64,
    pub totals: Totals,
}

/// Adds to a player's standings, in their chat and bot-wide, for the week, the month and all time.
pub(super) fn add_standing(
    board: &Board,
    credit: &Credit,
    score: Option<&Score>,
    today: Day,
    now: Millis,
) -> Query {
    let score_now = "CASE WHEN $6 = 0 THEN s.score + $5 WHEN $5 > s.score THEN $5 ELSE s.score END";
    let upsert = format!(
        "INSERT INTO standings AS s ({COLUMNS})
        SELECT p.id, CASE WHEN here = 1 THEN 1 ELSE p.listed END, $3, $4, here * COALESCE(t.seat_chat, t.chat_id),
            span, period, $5, $6, $7, $8, $9, $10
        FROM participants t CROSS JOIN players p CROSS JOIN (SELECT 1 AS here UNION ALL SELECT 0) scopes
        CROSS JOIN (SELECT 'all' AS span, 0 AS period UNION ALL SELECT 'week', $11 UNION ALL SELECT 'month', $12) spans
        WHERE t.session_id = $1 AND t.player_id = $2 AND p.id = $2
        ON CONFLICT (player_id, game, leaderboard, scope, span, period) DO UPDATE SET score = {score_now},
            scored_at = CASE WHEN {score_now} > s.score THEN $7 ELSE s.scored_at END,
            placed = s.placed + $8, places = s.places + $9, points = COALESCE(s.points + $10, s.points, $10)"
    );
    let (place, points) = (score.and_then(|it| it.place), score.and_then(|it| it.points).map(i64::from));
    let Credit { player, leaderboard, value, is_best } = *credit;
    let (value, placed, places) = (i64::from(value), place.is_some(), i64::from(place.unwrap_or(0)));
    let (week, month) = (today.week(), today.month());
    sql!(
        upsert,
        board.session,
        player,
        &board.game,
        leaderboard,
        value,
        is_best,
        now,
        placed,
        places,
        points,
        week,
        month
    )
}

/// Works out the bot-wide standings of a player and their linked accounts again, from those of each chat.
pub(super) fn sum_standings(db: &mut Db, player: PlayerId) -> Result<()> {
    sql!(format!("DELETE FROM standings WHERE player_id IN {LINKED} AND scope = 0"), player)
        .execute_in(db)?;
    let insert = format!(
        "INSERT INTO standings ({COLUMNS}) SELECT p.id, p.listed, sums.* FROM players p, (
            SELECT game, leaderboard, 0 AS scope, span, period, {SUMS} FROM standings
            WHERE player_id IN {LINKED} AND scope <> 0 GROUP BY game, leaderboard, span, period
        ) sums WHERE p.id IN {LINKED} ON CONFLICT DO NOTHING"
    );
    sql!(insert, player).execute_in(db).map(drop)
}

/// Lists a person bot-wide under this player's name, or not at all.
pub(super) fn list_only(db: &mut Db, player: PlayerId, listed: bool) -> Result<()> {
    let own = "(SELECT listed FROM players WHERE id = player_id)";
    let players =
        format!("UPDATE players SET listed = CASE WHEN id = $1 THEN $2 ELSE 0 END WHERE id IN {LINKED}");
    sql!(players, player, listed).execute_in(db)?;
    for (table, rows) in [("standings", "scope = 0"), ("results", "day IS NOT NULL")] {
        sql!(format!("UPDATE {table} SET listed = {own} WHERE player_id IN {LINKED} AND {rows}"), player)
            .execute_in(db)?;
    }
    Ok(())
}

impl Store {
    /// Of equals, the one with more points leads, and then the earlier.
    pub async fn leaders(&self, of: Leaderboard<'_>, period: Period) -> Result<Vec<Place>> {
        let rows = "game = $1 AND leaderboard = $2 AND span = $4 AND period = $5 AND s.listed = 1";
        let source = match of.scope {
            Scope::Chat => format!("standings s CROSS JOIN players p WHERE {rows} AND scope = $3 AND"),
            Scope::Bot => {
                format!("standings s CROSS JOIN players p WHERE {rows} AND scope = 0 AND $3 = $3 AND")
            }
            Scope::Server => format!(
                "(SELECT player_id, {SUMS} FROM standings s WHERE {rows} AND scope IN {} GROUP BY player_id) s
                CROSS JOIN players p WHERE",
                server_chats("$3")
            ),
        };
        let name = if of.scope == Scope::Bot { "p.name".into() } else { name_in("$3") };
        let find = format!(
            "SELECT p.id AS player, {name} AS name, score, placed, places, points FROM {source} p.id = player_id
            ORDER BY score DESC, COALESCE(points, 0) DESC, scored_at LIMIT {PLACES}"
        );
        let (span, period) = match period {
            Period::Week(day) => ("week", day.week()),
            Period::Month(day) => ("month", day.month()),
            Period::AllTime => ("all", 0),
        };
        let place = |row: &Row| {
            Ok(Place { player: read_player(row)?, value: row.get("score")?, totals: Totals::of(row)? })
        };
        sql!(find, of.game, of.name, of.chat_id, span, period).all(self).await?.iter().map(place).collect()
    }

    /// A person's score on each of a game's leaderboards, in all their chats and for all time.
    pub async fn scores(&self, player: PlayerId, game: &str) -> Result<Vec<(String, i64)>> {
        let find = "SELECT leaderboard, score FROM standings WHERE player_id = $1 AND game = $2 AND scope = 0 AND span = 'all'";
        sql!(find, player, game).all(self).await?.iter().map(|row| Ok((row.get(0)?, row.get(1)?))).collect()
    }

    /// Whether a person is on the bot-wide leaderboards, under any of their accounts.
    pub async fn is_listed(&self, player: PlayerId) -> Result<bool> {
        let find = format!("SELECT id FROM players WHERE id IN {LINKED} AND listed = 1");
        Ok(sql!(find, player).first(self).await?.is_some())
    }

    /// Puts a person on the bot-wide leaderboards, or takes them off. `None` for a duplicate.
    pub async fn set_listed(&self, event: &EventKey, player: PlayerId, listed: bool) -> Result<Option<()>> {
        self.with_event(event, move |db| list_only(db, player, listed)).await
    }
}
