//! Finding the sessions whose deadlines have passed.

use super::boards::Board;
use super::db::{Result, Row, Store, sql};
use crate::base::{Millis, SessionId};

/// The most timers that one query returns.
const PAGE: i64 = 500;

/// Daily puzzles all run out at midnight, so they are fired apart from the other timers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TimerKind {
    Ordinary,
    Daily,
}

#[derive(Clone, Copy)]
pub(crate) struct Timer {
    pub deadline: Millis,
    pub session: SessionId,
}

impl Store {
    /// The next timers after `last` that are due, of these games, with a live board `on` a platform.
    pub async fn due(&self, kind: TimerKind, on: &str, games: &[&str], last: Timer) -> Result<Vec<Timer>> {
        let day = if kind == TimerKind::Daily { "IS NOT NULL" } else { "IS NULL" };
        let ids: String = (0..games.len()).map(|place| format!(", ${}", place + 5)).collect();
        let find = format!(
            "SELECT deadline, id FROM sessions s
             WHERE (deadline, id) > ($1, $2) AND deadline <= $3 AND day {day} AND game IN (NULL{ids})
             AND (SELECT COUNT(*) FROM boards WHERE session_id = s.id AND +live = 1 AND platform = $4) > 0
             ORDER BY deadline, id LIMIT {PAGE}"
        );
        let mut find = sql!(find, last.deadline, last.session, self.now(), on);
        find.parameters.extend(games.iter().map(|&game| game.into()));
        let timer = |row: &Row| Ok(Timer { deadline: row.get(0)?, session: row.get(1)? });
        find.all(self).await?.iter().map(timer).collect()
    }

    /// Moves a deadline to `wait` from now, unless the game has moved on.
    pub async fn postpone_deadline(&self, board: &Board, wait: Millis) -> Result<()> {
        let update = "UPDATE sessions SET deadline = $3 WHERE id = $1 AND revision = $2";
        sql!(update, board.session, board.revision, self.now() + wait).execute(self).await.map(drop)
    }
}
