//! The plug-in, as conversations with a bot that has two small games.
#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

mod fixtures;
mod posts;
mod today;
