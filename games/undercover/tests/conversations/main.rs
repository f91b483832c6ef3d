//! Who is the undercover, played in chats through the test bot.
#![allow(clippy::unwrap_used, clippy::panic, reason = "a helper that fails ends its test")]

mod boards;
mod clues;
mod leaving;
mod names;
mod table;
mod votes;
