//! The framework's behaviour, through small throwaway games.
#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

mod boards;
mod commands;
mod conformance;
mod dailies;
mod games;
mod limits;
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

/// Runs every other test here again, with each bot's store on the server.
#[test]
#[ignore = "needs a scratch PostgreSQL database in POSTGRES_URL"]
fn the_same_suite_passes_on_postgresql() {
    let mut suite = std::process::Command::new(std::env::current_exe().unwrap());
    assert!(
        suite.env("TEST_POSTGRES_URL", std::env::var("POSTGRES_URL").unwrap()).status().unwrap().success()
    );
}
