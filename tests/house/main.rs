//! The framework's behaviour, through small throwaway games.
#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

mod boards;
mod commands;
mod conformance;
mod dailies;
mod games;
mod platforms;
mod quiz;
mod records;
mod reload;
mod seats;
mod sessions;
mod settings;
mod tables;
#[expect(dead_code, reason = "its `main` is not run")]
#[path = "../../examples/tictactoe.rs"]
mod tictactoe;

use teahouse::testing::{TestBot, TestSetup};

fn house() -> TestSetup {
    TestBot::new().game::<games::Tally<false>>().game::<games::Tally<true>>()
}

fn quiz() -> TestSetup {
    TestBot::new().game::<quiz::Quiz>()
}

const DAY: u64 = 24 * 3600;

fn seconds(count: u64) -> std::time::Duration {
    std::time::Duration::from_secs(count)
}
