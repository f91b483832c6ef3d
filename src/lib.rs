//! Write a chat game once, as pure rules, and run it on any chat platform.
//!
//! Implement [`game::Game`] and hand it to an [`App`] with some [adapters](adapter). The framework
//! parses commands, stores every move before showing it, and keeps each chat's board up to date.

// Each module imports only those in later groups.
#[cfg(feature = "testing")]
pub mod testing;

mod app;

mod builtins;

mod bus;

mod delivery;
mod session;

mod house;

mod registry;

mod config;
mod link;
mod metrics;
mod store;

pub mod game;

pub mod adapter;
mod day;

mod clock;
pub mod command;
mod picture;
mod tasks;

mod load;
mod refusal;
pub mod view;

mod i18n;

mod error;
mod font;
mod id;
mod rng;

pub use app::App;
pub use async_trait::async_trait;
pub use day::Day;
pub use error::Error;
pub use i18n::{Arg, Lang, Phrase};
pub use id::PlayerId;
pub use load::{Load, Secret};
pub use refusal::Refusal;

/// Has the code in the guides compiled and run with the other doctests.
#[cfg(doctest)]
#[doc = include_str!("../docs/write-a-game.md")]
#[doc = include_str!("../docs/write-an-adapter.md")]
mod guides {}
