//! How long and how often these tests wait.

use std::time::Duration;

/// Long enough for a lease to expire and a retry to come on a busy machine. Only a failing test waits this
/// long.
pub const WAIT_LIMIT: Duration = Duration::from_secs(120);
/// The pause between two checks of a condition.
pub const POLL_INTERVAL: Duration = Duration::from_millis(20);
