//! The time, as Telegram writes dates.

use std::time::UNIX_EPOCH;

/// The time in Unix seconds.
pub fn now() -> u64 {
    UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}
