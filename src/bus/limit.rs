//! How fast one player may act.

use dashmap::DashMap;

use crate::clock::{Millis, SECOND};

/// A player who types too fast is told so this often at most.
const WARN_EVERY: Millis = 10 * SECOND;

pub(super) enum Pace {
    Fine,
    TooFast { warn: bool },
}

#[derive(Default)]
struct Debt {
    /// When all the player's actions so far will have been paid off, in microseconds.
    clear_at: i64,
    warned_at: Millis,
}

/// So many actions in so long: they can all be spent at once, and are earned back evenly.
pub(super) type Quota = (u32, Millis);

#[derive(Default)]
pub(super) struct Limiter(DashMap<String, Debt>);

impl Limiter {
    pub fn admit(&self, account: &str, (count, span): Quota, now: Millis) -> Pace {
        if count == 0 {
            return Pace::Fine;
        }
        let mut debt = self.0.entry(account.to_owned()).or_default();
        let clear_at = debt.clear_at.max(now * 1000) + span * 1000 / i64::from(count);
        if clear_at <= (now + span) * 1000 {
            debt.clear_at = clear_at;
            return Pace::Fine;
        }
        let warn = now >= debt.warned_at + WARN_EVERY;
        if warn {
            debt.warned_at = now;
        }
        Pace::TooFast { warn }
    }

    /// Takes back an action that turned out not to count.
    pub fn refund(&self, account: &str, (count, span): Quota) {
        if let Some(mut debt) = self.0.get_mut(account) {
            debt.clear_at -= span * 1000 / i64::from(count.max(1));
        }
    }

    /// Forgets those who owe nothing.
    pub fn prune(&self, now: Millis) {
        self.0.retain(|_, debt| debt.clear_at > now * 1000);
    }
}
