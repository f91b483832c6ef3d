//! Solitaire as it is played in a chat.
#![allow(clippy::unwrap_used, reason = "a helper that fails ends its test")]

mod buttons;
mod deals;
mod fixtures;
mod names;
mod player;
mod playing;
mod taps;
mod typing;
