//! The real binary, run against a stand-in for each platform on the loopback interface.
#![cfg(unix)]
#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    reason = "a helper that fails ends its test"
)]

mod bot;
mod discord;
mod faults;
mod mishap;
mod operating;
mod proxy;
mod rubbish;
mod scenarios;
mod seat;
mod stored;
mod tables;
mod telegram;
mod terminal;
mod web;
