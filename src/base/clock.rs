//! The time and random seeds, which tests can simulate.

use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use super::error::Error;
use super::rng::Rng;

/// Milliseconds since the Unix epoch, or a span of them.
pub(crate) type Millis = i64;

pub(crate) const SECOND: Millis = 1000;
pub(crate) const MINUTE: Millis = 60 * SECOND;
pub(crate) const HOUR: Millis = 60 * MINUTE;
pub(crate) const DAY: Millis = 24 * HOUR;

/// Capped at a century, so that adding it to a time cannot overflow.
pub(crate) fn millis(span: Duration) -> Millis {
    span.as_millis().min(36_525 * DAY as u128) as Millis
}

pub(crate) fn system_time(at: Millis) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_millis(at.max(0) as u64)
}

/// The real time and the system's randomness, unless it is `simulated`.
#[derive(Default)]
pub(crate) struct Clock {
    pub simulated: Option<(AtomicI64, Mutex<Rng>)>,
}

impl Clock {
    pub fn now(&self) -> Millis {
        match &self.simulated {
            Some((now, _)) => now.load(Ordering::SeqCst),
            None => SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as Millis),
        }
    }

    /// A time that never goes back, even if the system's clock does. It suits waits that are not stored.
    pub fn steady(&self) -> Millis {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        // It starts above 0, which stands for long ago.
        if self.simulated.is_some() { self.now() } else { DAY + millis(START.elapsed()) }
    }

    /// What the system's clock, as it is set now, gives for a moment of the [`steady`](Self::steady) one.
    pub fn time_of(&self, steady: Millis) -> Millis {
        self.now() - (self.steady() - steady)
    }

    pub fn rng(&self) -> Result<Rng, Error> {
        let seed = match &self.simulated {
            Some((_, seeds)) => seeds.lock().unwrap_or_else(PoisonError::into_inner).next_u64(),
            None => getrandom::u64().map_err(|cause| Error::new(format!("no randomness: {cause}")))?,
        };
        Ok(Rng::seeded(seed))
    }
}

/// How long to wait after `failures` failures in a row: 1, 2, 4 seconds and so on, up to a minute.
pub(crate) fn back_off(failures: u32) -> Duration {
    Duration::from_secs((1 << failures.min(6)).min(60))
}
