//! The bots and durations that most tests start from.

use std::time::Duration;

use teahouse::{
    adapter::Abilities,
    testing::{TestBot, TestSetup},
};

use crate::{quiz::Quiz, tally::Tally};

pub fn tally_bot() -> TestSetup {
    TestBot::new().game::<Tally<false>>().game::<Tally<true>>()
}

pub fn quiz_bot() -> TestSetup {
    TestBot::new().game::<Quiz>()
}

pub const DAY: u64 = 24 * 3600;

pub fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

/// A platform with no buttons, edits or deletions.
pub fn text_only() -> Abilities {
    let mut can = Abilities::default();
    (can.buttons, can.edits, can.deletes) = (false, false, false);
    can
}
