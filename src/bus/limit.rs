//! How fast one player may act.

use dashmap::DashMap;

use crate::clock::{MINUTE, Millis, SECOND};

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

/// Allows a minute's actions at once, and earns them back evenly.
#[derive(Default)]
pub(super) struct Limiter(DashMap<String, Debt>);

impl Limiter {
    pub fn admit(&self, account: &str, per_minute: u32, now: Millis) -> Pace {
        if per_minute == 0 {
            return Pace::Fine;
        }
        let mut debt = self.0.entry(account.to_owned()).or_default();
        let clear_at = debt.clear_at.max(now * 1000) + MINUTE * 1000 / i64::from(per_minute);
        if clear_at <= (now + MINUTE) * 1000 {
            debt.clear_at = clear_at;
            return Pace::Fine;
        }
        let warn = now >= debt.warned_at + WARN_EVERY;
        if warn {
            debt.warned_at = now;
        }
        Pace::TooFast { warn }
    }

    /// Forgets those who owe nothing.
    pub fn prune(&self, now: Millis) {
        self.0.retain(|_, debt| debt.clear_at > now * 1000);
    }
}
