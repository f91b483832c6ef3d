//! When a plug-in is to be called again.

use std::time::{Duration, SystemTime};

use jiff::tz::TimeZone;

use crate::TimeOfDay;
use crate::base::{MINUTE, Millis, SECOND, millis};

/// When [`Event::Due`](super::Event::Due) comes. After downtime it comes once, however many times were missed,
/// unless it is to be [skipped](Self::skip_if_late).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Schedule {
    pub(crate) repeat: Repeat,
    pub(crate) first: First,
    pub(crate) late_limit: Option<Millis>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Repeat {
    Never,
    Daily(TimeOfDay),
    Every(Millis),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum First {
    After(Millis),
    At(Millis),
    /// When it would next repeat.
    Next,
}

impl Schedule {
    /// Once, this long from now, and a second at least.
    pub fn after(wait: Duration) -> Self {
        Self { repeat: Repeat::Never, first: First::After(millis(wait)), late_limit: None }
    }

    /// Once, at this time.
    pub fn at(time: SystemTime) -> Self {
        let first = First::At(millis(time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()));
        Self { repeat: Repeat::Never, first, late_limit: None }
    }

    /// Each day, when the clocks of the chat's time zone show this. It follows summer time, and a change of zone.
    pub fn daily(time: TimeOfDay) -> Self {
        Self::repeating(Repeat::Daily(time))
    }

    /// Again and again, this far apart, and a minute at least.
    pub fn every(gap: Duration) -> Self {
        Self::repeating(Repeat::Every(millis(gap).max(MINUTE)))
    }

    fn repeating(repeat: Repeat) -> Self {
        Self { repeat, first: First::Next, late_limit: None }
    }

    /// Skips a time that was missed by more than this, and by a minute at least.
    #[must_use]
    pub fn skip_if_late(mut self, by: Duration) -> Self {
        self.late_limit = Some(millis(by).max(MINUTE));
        self
    }

    pub(crate) fn first_time(self, now: Millis, zone: &TimeZone) -> Millis {
        match self.first {
            First::After(wait) => now + wait.max(SECOND),
            First::At(time) => time.max(now + SECOND),
            First::Next => self.repeat.around(now, now, zone).1.unwrap_or(now),
        }
    }
}

impl Repeat {
    /// For what first fell due at `due`: when it last came, up to `now`, and when it next does.
    pub fn around(self, due: Millis, now: Millis, zone: &TimeZone) -> (Millis, Option<Millis>) {
        match self {
            Self::Never => (due, None),
            Self::Daily(time) => {
                let (last, next) = time.around(now, zone);
                (last.max(due), Some(next))
            }
            Self::Every(gap) => {
                let last = now - (now - due).rem_euclid(gap);
                (last, Some(last + gap))
            }
        }
    }
}
