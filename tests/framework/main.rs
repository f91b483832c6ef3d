//! Tests of the framework's behaviour, using small games that exist only here.
#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

mod access;
mod account_budget;
mod asides;
mod boards;
mod choices;
mod command_names;
mod commands;
mod conformance;
mod dailies;
mod hangs;
mod leaderboards;
mod limits;
mod links;
mod manifests;
mod mistakes;
mod names;
mod pacing;
mod platforms;
mod plugin_commands;
mod plugin_events;
mod plugin_faults;
mod plugin_storage;
mod private_chats;
mod probe;
mod quiz;
mod races;
mod records;
mod reload;
mod rounds;
#[expect(dead_code, reason = "its `main` is not run")]
#[path = "../../examples/rps.rs"]
mod rps;
mod sessions;
mod settings;
mod setup;
mod sharing;
mod status;
mod tally;
#[expect(dead_code, reason = "its `main` is not run")]
#[path = "../../examples/plugin.rs"]
mod tea;
#[expect(dead_code, reason = "its `main` is not run")]
#[path = "../../examples/tictactoe.rs"]
mod tictactoe;
mod turns;
mod village;

/// Runs every other test in this crate again, with each bot's store on PostgreSQL.
#[test]
#[ignore = "needs a scratch PostgreSQL database in POSTGRES_URL"]
fn the_same_suite_passes_on_postgresql() {
    let mut suite = std::process::Command::new(std::env::current_exe().unwrap());
    assert!(
        suite.env("TEST_POSTGRES_URL", std::env::var("POSTGRES_URL").unwrap()).status().unwrap().success()
    );
}
