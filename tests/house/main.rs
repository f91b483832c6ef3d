//! The framework's behaviour, through small throwaway games.
#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

mod boards;
mod commands;
mod games;
mod platforms;
mod reload;
mod sessions;

use teahouse::testing::{TestBot, TestSetup};

fn house() -> TestSetup {
    TestBot::new().game::<games::Tally<false>>().game::<games::Tally<true>>()
}

fn seconds(count: u64) -> std::time::Duration {
    std::time::Duration::from_secs(count)
}
