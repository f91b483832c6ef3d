//! A whole bot inside a test, with a clock and a seed that the test controls.
//!
//! Each action returns once the bot has done all that it is going to, so tests read as the chats
//! that they describe. [`conform`] checks any game in one line.
//!
//! The store is a temporary SQLite file or, if `TEST_POSTGRES_URL` names a scratch database, a new schema there.
#![allow(clippy::expect_used, clippy::panic, reason = "a test fails by panicking")]

mod bot;
mod conform;
mod inspect;
mod inspected;
mod people;
mod platform;
mod random_game;
mod reaction;
mod rig;

pub use bot::{TestBot, TestSetup};
pub use conform::{Trial, conform};
pub use people::{TestChat, TestUser};
pub use platform::Shown;
pub use reaction::Reaction;
pub use rig::Rig;
