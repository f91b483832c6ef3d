//! How often something may happen: a player's actions, or a warning.

use dashmap::DashMap;

use super::clock::{MINUTE, Millis, SECOND};

/// A player who types too fast is told so this often at most.
const WARN_EVERY: Millis = 10 * SECOND;

pub(crate) enum Pace {
    Fine,
    TooFast { warn: bool },
}

#[derive(Default)]
struct Usage {
    /// When the player's whole allowance will be back, in microseconds.
    clear_at: i64,
    warned_at: Millis,
}

/// At most `count` actions in a span. They may all come at once, and the allowance then returns evenly.
pub(crate) struct Rate {
    pub count: u32,
    pub per: Millis,
}

#[derive(Default)]
pub(crate) struct Limiter(DashMap<String, Usage>);

impl Limiter {
    pub fn admit(&self, account: &str, Rate { count, per: span }: Rate, now: Millis) -> Pace {
        if count == 0 {
            return Pace::Fine;
        }
        let mut usage = self.0.entry(account.to_owned()).or_default();
        let clear_at = usage.clear_at.max(now * 1000) + span * 1000 / i64::from(count);
        if clear_at <= (now + span) * 1000 {
            usage.clear_at = clear_at;
            return Pace::Fine;
        }
        let warn = now >= usage.warned_at + WARN_EVERY;
        if warn {
            usage.warned_at = now;
        }
        Pace::TooFast { warn }
    }

    /// True once in ten minutes for each key, so that a lasting fault is reported without a flood.
    pub fn is_first(&self, key: &str, now: Millis) -> bool {
        matches!(self.admit(key, Rate { count: 1, per: 10 * MINUTE }, now), Pace::Fine)
    }

    /// Takes back an action that turned out not to count.
    pub fn refund(&self, account: &str, Rate { count, per: span }: Rate) {
        if let Some(mut usage) = self.0.get_mut(account) {
            usage.clear_at -= span * 1000 / i64::from(count.max(1));
        }
    }

    /// Drops the entries of players who are under their limit.
    pub fn prune(&self, now: Millis) {
        self.0.retain(|_, usage| usage.clear_at > now * 1000);
    }
}
