//! Deleting what has expired.

use crate::Day;
use crate::base::{DAY, HOUR, MINUTE, Millis};
use crate::store::choices::IS_ON_BOARD;
use crate::store::db::{Query, Result, Store, sql};

/// How long an event's id is remembered.
const EVENTS_KEPT: Millis = 48 * HOUR;
/// A daily puzzle's session and result are the record of its one attempt, so they outlast its day whatever
/// the config says.
const DAILIES_KEPT: Millis = 2 * DAY;

/// How long a plug-in's named message can be changed after its last change.
const NAMES_KEPT: Millis = 30 * DAY;
/// How long an event waits for a plug-in or a platform that is off.
const UNHEARD_KEPT: Millis = 30 * DAY;

/// How long a number can be typed after it was last listed, and how long in reply to an earlier message.
const CHOICES_KEPT: Millis = 30 * DAY;
const MESSAGE_CHOICES_KEPT: Millis = DAY;

impl Store {
    /// Deletes in batches, so that moves need not wait long. Games are kept for `finished` or `abandoned`.
    pub async fn prune(&self, today: Day, finished: Millis, abandoned: Millis) -> Result<()> {
        let now = self.now();
        let events = "DELETE FROM events WHERE (source, id) IN
            (SELECT source, id FROM events WHERE seen_at < $1 LIMIT 500)";
        self.delete_all(|| sql!(events, now - EVENTS_KEPT)).await?;
        let sessions = "DELETE FROM sessions WHERE id IN (SELECT id FROM sessions
            WHERE ended = $1 AND updated_at < $2 AND (day IS NULL OR updated_at < $3) LIMIT 100)";
        for (ended, kept) in [(1_i64, finished), (0, abandoned)] {
            self.delete_all(|| sql!(sessions, ended, now - kept, now - DAILIES_KEPT)).await?;
        }
        // Records and leaderboards are running totals, which keep what these rows added to them.
        let results = "DELETE FROM results WHERE id IN (SELECT id FROM results WHERE at < $1 LIMIT 500)";
        self.delete_all(|| sql!(results, now - finished.max(DAILIES_KEPT))).await?;
        let periods = "DELETE FROM standings WHERE (player_id, game, leaderboard, scope, span, period) IN (
            SELECT player_id, game, leaderboard, scope, span, period FROM standings
            WHERE span = $1 AND period > 0 AND period < $2 LIMIT 500)";
        for (span, current) in [("week", today.week()), ("month", today.month())] {
            self.delete_all(|| sql!(periods, span, current - 1)).await?;
        }
        let messages = "DELETE FROM messages WHERE id IN (SELECT id FROM messages
            WHERE due_at IS NULL AND (name IS NULL AND changed_at < $1 OR changed_at < $2) LIMIT 500)";
        self.delete_all(|| sql!(messages, now - MINUTE, now - NAMES_KEPT)).await?;
        let unheard = "DELETE FROM plugin_jobs WHERE id IN (SELECT id FROM plugin_jobs WHERE name IS NULL AND due_at < $1 LIMIT 500)";
        self.delete_all(|| sql!(unheard, now - UNHEARD_KEPT)).await?;
        let choices = format!(
            "DELETE FROM choices WHERE (chat_id, number) IN
            (SELECT chat_id, number FROM choices x WHERE listed_at < $1 AND NOT {IS_ON_BOARD} LIMIT 500)"
        );
        self.delete_all(|| sql!(choices.clone(), now - CHOICES_KEPT)).await?;
        let earlier = "DELETE FROM message_choices WHERE (chat_id, message, number) IN
            (SELECT chat_id, message, number FROM message_choices WHERE listed_at < $1 LIMIT 500)";
        self.delete_all(|| sql!(earlier, now - MESSAGE_CHOICES_KEPT)).await?;
        for expired in [
            sql!("DELETE FROM replies WHERE expires_at < $1", now),
            sql!("DELETE FROM invites WHERE expires_at < $1", now),
            sql!("DELETE FROM link_codes WHERE expires_at < $1", now),
            sql!("DELETE FROM cooldowns WHERE ends_at < $1", now),
            sql!("DELETE FROM erased_attempts WHERE day < $1", today),
        ] {
            expired.execute(self).await?;
        }
        Ok(())
    }

    async fn delete_all(&self, batch: impl Fn() -> Query) -> Result<()> {
        while batch().execute(self).await? > 0 {}
        Ok(())
    }
}
