//! When a message that failed is tried again.

use crate::base::{MINUTE, Millis, back_off, millis};

/// After this many failures, which take about an hour, a message is tried only every ten minutes.
pub(crate) const SLOW_AFTER: u32 = 64;
/// After this many, about seven hours on, a post or a deletion is given up. A board never is.
pub(super) const GIVE_UP_AFTER: u32 = 100;

/// When to try a message again, and how often it will then have failed.
#[derive(Clone, Copy)]
pub(super) struct Retry {
    pub wait: Millis,
    pub failures: u32,
}

impl Retry {
    /// After one more failure.
    pub fn after(failures: u32) -> Self {
        let wait = if failures < SLOW_AFTER { millis(back_off(failures)) } else { 10 * MINUTE };
        Self { wait, failures: failures.saturating_add(1) }
    }
}
