//! The real binary, run against a stand-in for each platform on the loopback interface.
#![cfg(unix)]
#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    reason = "a helper that fails ends its test"
)]

mod backups;
mod bot;
mod broken_connection;
mod check;
mod client;
mod discord;
mod faults;
mod matrix;
mod onebot;
mod operating;
mod proxy;
mod random_input;
mod scenarios;
mod sharing;
mod store_formats;
mod telegram;
mod terminal;
mod tls;
mod undercover;
mod web;
mod without_buttons;
