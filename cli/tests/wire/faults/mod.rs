//! The guarantees, under faults.

mod database;
mod play;
mod postgres;

mod flood;
mod kills;
mod moving;
mod nodes;
mod store;

use std::time::Duration;

/// Long enough for a lease to lapse, and a back-off to pass, on a busy machine. Only a failing test waits it out.
const PATIENCE: Duration = Duration::from_secs(120);
/// Between one look and the next.
const BEAT: Duration = Duration::from_millis(20);
