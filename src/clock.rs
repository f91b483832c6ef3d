//! The two sources of chance, time and seeds, which tests take control of.

use std::{
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicI64, Ordering},
    },
    time::{Duration, SystemTime},
};

use crate::{Error, rng::Rng};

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

/// The real time and the system's randomness, unless it is `rigged`.
#[derive(Default)]
pub(crate) struct Clock {
    pub rigged: Option<(AtomicI64, Mutex<Rng>)>,
}

impl Clock {
    pub fn now(&self) -> Millis {
        match &self.rigged {
            Some((now, _)) => now.load(Ordering::SeqCst),
            None => SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as Millis),
        }
    }

    pub fn rng(&self) -> Result<Rng, Error> {
        let seed = match &self.rigged {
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
